"""Record files of made-up games, laid out as each format's description has them."""

import json

from comsat.parsers import RecordOptions, read_records

PURPLE = (
    "1700000000123 , 4, (4)Python.scx , Iron bot , Protoss, Terran, true , PvT13Nexus, &2Fac,\n"
)
MCRAVE = "Lost,(2)Benzene.scx,10:05,RaxFact,1FactFE,5Fact,HatchPool,12Hatch,2HatchMuta,2:10,0:00,6:00,9,Drone\n"
CHERRY = (
    '{"value0": {"buildOrderCounts": [{"key": "zvtmacro", "value": {"wins_": [true, false]}}]}}'
)
BASIL_BOT = '{maps:["A","Tau Cross"],bots:["Bob","a: b"],results:[{r:"Z",e:2,eR:"T",m:1,t:"7349d",fc:900,w:1},{r:"Z",e:1,eR:"P",m:0,t:"7349e"}]}'
BASIL_LADDER = """{"bots": [{"name": "Ann"}, {"name": "Bob"}], "maps": ["Tau Cross"], "results": [
  {"botA": {"botIndex": 1, "race": "Z", "loser": true, "crashed": true}, "botB": {"botIndex": 0, "race": "T", "winner": true},
   "endedAt": 1700000000, "mapIndex": 0, "gameHash": "CTR_1A2B", "frameCount": null}]}"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def read(path, text, **options):
    return read_records(write(path, text), RecordOptions(**options))


def steamhammer(label="3.0", won=1, frames=9000, skills=(), map_file="(2)TwinMesa1.1.scx"):
    seen = ["1502", "2014", "0", "0", "3006", "0", "0", "30"]
    old = ["9Pool", "Turtle", "Fast rush", won, "2791", "1", *seen, frames]
    new = ["Turtle", "Fast rush", won, "2910", "3102", *seen[:2], "4444", *seen[2:], frames]
    body = {
        "1.4": old,
        "2018-07-02": [*old, "9"],
        "3.0": ["5", "0", "9Pool", *new],
        "4.2.2": ["5", "12", "9Pool", "0.61", *new],
    }[label]
    return "\r\n".join(map(str, [label, "ZvRT", map_file, *body, *skills, "END GAME", ""]))


def result_line(number, winner, loser, frames, crashed="-", start="20231114_221320"):
    return f"  {number} 0 {winner} {loser} {crashed} - (2)TwinMesa1.1.scx {frames} 900 400 0 0 0 0 0 0 /a /b {start} 20231114_223000\n"


def json_report(bot, other, **fields):
    report = {"gameID": 7, "map": "(2)Benzene.scx", "reportingBot": bot, "opponentBot": other}
    report |= {"gameEndType": "NORMAL", "won": False, "score": 10, "finalFrame": 9000, "timers": []}
    return json.dumps(report | {"startDate": "2019-06-01T10:00:00Z"} | fields) + "\n"


def docker_folder(folder, *, crashed=False, **fields):
    result = {
        "bots": ["Ann:T", "Bob"],
        "is_crashed": crashed,
        "game_time": 88.5,
        "map_name": "sscai/(2)TwinMesa1.1.scx",
    }
    for side, kills in enumerate((100, 700)):
        scores = {
            "is_winner": False,
            "is_crashed": crashed and side == 1,
            "kill_score": kills,
            "razing_score": 0,
        }
        write(folder / f"logs_{side}/scores.json", json.dumps(scores))
    header = "frame_count,frame_time_max,gas_gathered,supply_used\n"
    write(folder / "logs_0/frames.csv", header + "24,1,0,10\n1392,1,0,18\n2976,1,8,24\n")
    write(
        folder / "logs_0/unit_events.csv",
        "frame_number,event_type,player_owned,unit_id,unit_type,unit_position\n"
        '1,unitCreate,true,1,Terran_SCV,"(1,2)"\n'
        '1401,unitCreate,true,9,Terran Supply Depot,"(1,2)"\n'
        '1500,unitShow,false,30,Terran_SCV,"(1,2)"\n'
        '2003,unitComplete,true,9,Terran Supply Depot,"(1,2)"\n',
    )
    return write(folder / "result.json", json.dumps(result | fields))
