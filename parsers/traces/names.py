"""How a trace's folder and its files are named."""

FOLDER_ENDING = ".cvis"
INDEX_NAMES = ("trace.json", "trace.json.zstd")
SUMMARY_NAME = "game_summary.json"
