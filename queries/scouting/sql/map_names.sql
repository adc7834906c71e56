SELECT map_key, name FROM map_names
