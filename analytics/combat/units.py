"""From armies to the model's rows: each unit's figures with its upgrades, and what is left out."""

from functools import lru_cache
from typing import Any

import numpy as np

from comsat.analytics.combat.armies import CLOAKS, MINE, RANGE_UPGRADES, TANK, Army, Group
from comsat.analytics.combat.records import (
    AIR,
    GROUND,
    HARMLESS_THREAT,
    NOBODY,
    PROGRESS,
    SET_UP,
    UNIT,
    WEAPON,
    Field,
    Role,
    Splash,
)
from comsat.broodwar import Kind, Race
from comsat.broodwar.bodies import BODIES, value_of
from comsat.broodwar.items import bwapi_names
from comsat.broodwar.limits import BUNKER_SPACE, TRANSPORT_SPACE
from comsat.broodwar.weapons import WEAPONS
from comsat.parsers.replay.commands import Rows

_SIZES = ("small", "medium", "large")
_DAMAGE_TYPES = ("Normal", "Explosive", "Concussive")
_SPLASHES = {"Radial_Splash": Splash.ALL, "Enemy_Splash": Splash.ENEMIES, "Air_Splash": Splash.AIR}
_OWN_SPLASHES = {"Glave_Wurm": Splash.BOUNCE, "Subterranean_Spines": Splash.LINE}
_RANGE_GAINS = {
    "Terran_Goliath": (0, 96),
    "Protoss_Dragoon": (64, 64),
}  # ground and air, or else 32
_SUICIDES = ("Spider_Mines", "Suicide_Scourge", "Suicide_Infested_Terran")
# Where BWAPI's figures are not what happens: range, cooldown and blows.
_IN_PLAY = {
    "Scarab": (256, 60, 1),
    "Pulse_Cannon": (256, 38, 8),  # eight Interceptors, each with a shot a pass
    "Flame_Thrower": (32, 22, 2),  # the third flame seldom reaches the same target
    "Halo_Rockets": (192, 64, 4),  # the eight scatter, for about half of their damage
}
_CARRIED_WEAPONS = {"Protoss_Reaver": ("Scarab", ""), "Protoss_Carrier": ("Pulse_Cannon",) * 2}
_HOVERING = bwapi_names("vulture", "scv", "probe", "drone", "archon", "dark archon")
_ORGANIC = bwapi_names("marine", "firebat", "ghost", "medic", "scv", "zealot", "dt", "ht")
_ROLES = {MINE.name: Role.MINE, "Terran_Medic": Role.MEDIC, "Terran_Bunker": Role.BUNKER}
_ROLES |= dict.fromkeys(("Terran_Dropship", "Protoss_Shuttle"), Role.TRANSPORT)
_BUILDING_DETECTION, _SCAN_DETECTION = 224, 1e6
_MEDIC_ENERGY = 150  # of 200: some has been used, or has not come yet
_GUARDED_SHARE = 0.5  # of the tanks' value, in anti-air
_WORKER_THREAT_SHARE = 0.25
_SUPPORT_THREATS = {"Terran_Medic": 0.2, "Terran_Bunker": 1.6}

_LEFT_OUT = {
    "Terran_Ghost": "Lockdown",
    "Terran_Science_Vessel": "Irradiate, EMP and Defensive Matrix",
    "Terran_Battlecruiser": "Yamato",
    "Terran_SCV": "repair",
    "Terran_Vulture": "laying mines",
    "Zerg_Queen": "Ensnare and Broodlings",
    "Zerg_Defiler": "Dark Swarm and Plague",
    "Zerg_Devourer": "acid spores",
    "Protoss_High_Templar": "Storm",
    "Protoss_Dark_Archon": "Maelstrom, Feedback and Mind Control",
    "Protoss_Arbiter": "Stasis",
    "Protoss_Corsair": "Disruption Web",
    "Protoss_Carrier": "losing Interceptors",
    "Protoss_Reaver": "Scarabs that miss",
    **dict.fromkeys(("Terran_Dropship", "Protoss_Shuttle"), "picking units up again"),
}


def left_out(*armies: Army) -> list[str]:
    """What these armies could do, and the model does not."""
    names = (group.item.name for army in armies for group in army.groups)
    return list(dict.fromkeys(_LEFT_OUT[name] for name in names if name in _LEFT_OUT))


def field_of(first: Army, second: Army) -> Field:
    """Both armies, not yet placed. A unit's `group` counts through those of both."""
    sides = [
        (side, group, army) for side, army in enumerate((first, second)) for group in army.groups
    ]
    kinds = [_rows(group._replace(count=1), army.research) for _, group, army in sides]
    units = np.concatenate([unit for unit, _ in kinds])
    units["side"] = [side for side, *_ in sides]
    units["group"] = np.arange(len(units))
    units["weapons"] = 3 * units["group"]
    units = units.repeat([group.count for _, group, _ in sides])
    progress = np.zeros(1, PROGRESS)
    progress["blow_frame"], progress["second_start"] = NOBODY, (units["side"] == 0).sum()
    holds = units["is_set_up"] | ((units["speed"] == 0) & (units["detection"] < _SCAN_DETECTION))
    for side, name in enumerate(("first_holds", "second_holds")):
        is_own = units["side"] == side
        progress[name] = holds[is_own].any()
        marches = is_own & units["is_armed"] & (units["speed"] > 0) & ~units["is_set_up"]
        units["march_speed"][is_own] = units["speed"][marches].min(initial=np.inf)
    progress["has_cloak"] = (units["is_cloaked"] | units["cloaks_others"]).any()
    if (units["role"] == Role.BUNKER).any():
        _fill_bunkers(units, [group for _, group, _ in sides])
    weapons = np.concatenate([weapons for _, weapons in kinds])
    if (units["role"] == Role.TRANSPORT).any():
        _load_transports(units, weapons)
    return Field(units, weapons, progress)


def _fill_bunkers(units: Rows, groups: list[Group]) -> None:
    fits = np.array([g.item.name in bwapi_names("marine", "firebat", "ghost") for g in groups])
    for side in (0, 1):
        bunkers = np.flatnonzero((units["role"] == Role.BUNKER) & (units["side"] == side))
        infantry = np.flatnonzero(fits[units["group"]] & (units["side"] == side))
        infantry = infantry[: BUNKER_SPACE * len(bunkers)]
        units["inside"][infantry] = np.resize(bunkers, len(infantry))
        units["is_hidden"][infantry] = True
        units["threat"][bunkers[len(infantry) :]] = HARMLESS_THREAT


def _load_transports(units: Rows, weapons: Rows) -> None:
    """Against tanks with little to guard them, which cannot fire at what lands beside them."""
    is_tank = (units["role"] == Role.ARTILLERY) & ~units["can_burrow"]
    hits_air = weapons["range"][units["weapons"] + AIR] >= 0
    can_board = (units["role"] == Role.FIGHTER) & (units["space"] > 0) & ~units["is_worker"]
    for row in np.flatnonzero(units["role"] == Role.TRANSPORT):
        is_own = units["side"] == units["side"][row]
        tanks, guards = (units["value"][~is_own & some].sum() for some in (is_tank, hits_air))
        if not tanks or guards > _GUARDED_SHARE * tanks:
            continue
        waiting = np.flatnonzero(can_board & is_own & (units["inside"] == NOBODY))
        aboard = waiting[units["space"][waiting].cumsum() <= TRANSPORT_SPACE]
        units["inside"][aboard], units["is_hidden"][aboard] = row, True
        units["threat"][row] += units["threat"][aboard].sum()


@lru_cache(1024)
def _rows(group: Group, research: frozenset[str]) -> tuple[Rows, Rows]:
    item, body, (_, armour, shields) = group.item, BODIES[group.item.name], group.levels
    name, is_building = item.name, item.kind is Kind.BUILDING
    is_lurker, is_air = name == "Zerg_Lurker", "flyer" in item.traits
    weapons = _weapons(group, research)
    is_artillery = is_lurker or group.is_sieged or (item is TANK and "Tank_Siege_Mode" in research)
    is_armed = bool((weapons["range"] >= 0).any())
    threat = (
        weapons["damage"] * weapons["blows"] / np.maximum(weapons["cooldown_frames"], 1)
    ).max()
    threat *= _WORKER_THREAT_SHARE if "worker" in item.traits else 1
    sight = _BUILDING_DETECTION if is_building else body.sight_range
    is_fast = body.speed_upgrade and body.speed_upgrade.name in research
    fields: dict[str, Any] = {
        **dict.fromkeys(("hit_points", "most_hit_points"), item.hit_points),
        **dict.fromkeys(("shields", "most_shields"), body.shields),
        **dict.fromkeys(("target", "touching", "inside"), NOBODY),
        "radius": body.radius,
        "threat": _SUPPORT_THREATS.get(name, max(threat, HARMLESS_THREAT)),
        "speed": body.upgraded_speed if is_fast else body.speed,
        "sight": body.sight_range,
        "energy": _MEDIC_ENERGY,
        "detection": _SCAN_DETECTION if "Comsat" in name else sight * ("detector" in item.traits),
        "value": item.minerals if item is MINE else value_of(item),
        "role": _ROLES.get(
            name, Role.ARTILLERY if is_artillery else Role.FIGHTER if is_armed else Role.ESCORT
        ),
        "space": body.space,
        "size": _SIZES.index(body.size),
        "armor": body.armor
        + armour * bool(body.armor_upgrade)
        + 2 * (name == "Zerg_Ultralisk" and "Chitinous_Plating" in research),
        "shield_armor": shields,
        "stop_frames": 2 if is_air or name in _HOVERING else 8,
        "is_air": is_air,
        "is_alive": True,
        "is_armed": is_armed,
        "is_worker": "worker" in item.traits,
        "is_set_up": group.is_sieged or is_lurker or item is MINE,
        "is_cloaked": CLOAKS.get(name) in research
        or name in (*bwapi_names("dt", "observer", "lurker"), MINE.name),
        "cloaks_others": name == "Protoss_Arbiter",
        "can_burrow": is_lurker,
        "can_stim": name in bwapi_names("marine", "firebat") and "Stim_Packs" in research,
        "is_organic": name in _ORGANIC or (item.race is Race.ZERG and not (is_air or is_building)),
        "regenerates": item.race is Race.ZERG,
        "sets_off_mines": not (is_air or is_building or name in _HOVERING or item is MINE),
    }
    return np.array([tuple(fields.get(field, 0) for field in UNIT.names or ())], UNIT), weapons


def _weapons(group: Group, research: frozenset[str]) -> Rows:
    name, body = group.item.name, BODIES[group.item.name]
    names = [*_CARRIED_WEAPONS.get(name, (body.ground_weapon, body.air_weapon)), ""]
    if group.item is TANK:
        names[SET_UP] = "Arclite_Shock_Cannon"
    elif name == "Zerg_Lurker":
        names[GROUND], names[SET_UP] = "", body.ground_weapon
    elif group.item is MINE:
        names[SET_UP] = body.ground_weapon
    gains = (
        (*_RANGE_GAINS.get(name, (32, 32)), 0)
        if RANGE_UPGRADES.get(name) in research
        else (0, 0, 0)
    )
    hits = body.ground_hit_count, body.air_hit_count, 1
    rows = np.zeros(3, WEAPON)
    rows["range"] = NOBODY
    for at in (at for at in range(3) if names[at]):
        weapon = WEAPONS[names[at]]
        usual = weapon.max_range, weapon.cooldown_frames, hits[at] * weapon.damage_factor
        reach, cooldown_frames, blows = _IN_PLAY.get(weapon.name, usual)
        level = "Scarab_Damage" in research if weapon.name == "Scarab" else group.levels[0]
        if name == "Zerg_Zergling" and "Adrenal_Glands" in research:
            cooldown_frames = 6  # the engine halves it, but the swing takes longer
        rows[at] = (
            reach + gains[at],
            weapon.min_range,
            weapon.damage + weapon.damage_per_upgrade * level,
            *(weapon.splash_inner, weapon.splash_middle, weapon.splash_outer),
            cooldown_frames,
            blows,
            _DAMAGE_TYPES.index(weapon.damage_type),
            _OWN_SPLASHES.get(weapon.name, _SPLASHES.get(weapon.explosion, Splash.NONE)),
            weapon.name in _SUICIDES,
        )
    return rows
