// Draws a game's map at one frame. Armies and fights are estimates, so they have soft edges.

const TILE = 32;
// Unknown, blocked, walkable and buildable ground. The map is dark in both themes, as in the game.
const GROUND = {
  jungle: ["#1d2622", "#0e161a", "#2d3c31", "#3c4f3d"],
  badlands: ["#26231f", "#11151b", "#3b372f", "#4e483b"],
  desert: ["#2a241d", "#161311", "#41372a", "#554835"],
  ash: ["#241f20", "#170f0f", "#373233", "#494343"],
  ice: ["#20272e", "#0e141c", "#343f4a", "#46535f"],
  twilight: ["#22212b", "#0f111b", "#343342", "#454356"],
  other: ["#20242b", "#0d1015", "#31373f", "#424953"],
};
const FONT = '"Serifed I", system-ui, sans-serif';
const FADE_FRAMES = 120;
const RUIN_FRAMES = 700;
const FARTHEST_MOVE = 1100; // in pixels, between two looks at an army
const LARGEST_FIGHT_PIXELS = 640;
const SAME_ARMY_PIXELS = 600;
const MOST_LABELS = 8;

const mix = (from, to, share) => from + (to - from) * share;
const pixelsApart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const commonDivisor = (one, other) => (other ? commonDivisor(other, one % other) : one);
const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
const hex = (byte) => Math.round(byte).toString(16).padStart(2, "0");
const lightened = (colour) => `#${channels(colour).map((byte) => hex(Math.min(1.25 * byte + 12, 255))).join("")}`;
const faded = (colour, alpha) => colour + hex(255 * Math.min(Math.max(alpha, 0), 1));

// Squads have no identity, so each becomes the nearest like it. The rest split off or join up.
function squadMoves(before, after) {
  const pairs = [];
  for (const from of before) {
    for (const to of after) {
      const pixels = pixelsApart(from, to);
      if (from.slot !== to.slot || pixels > FARTHEST_MOVE) continue;
      const unlike = 200 * (from.name !== to.name) + 120 * Math.abs(Math.log(from.value / to.value));
      pairs.push({ from, to, cost: pixels + unlike });
    }
  }
  pairs.sort((one, other) => one.cost - other.cost);
  const moves = [];
  const used = new Set();
  for (const { from, to } of pairs) {
    if (used.has(from) || used.has(to)) continue;
    used.add(from).add(to);
    moves.push([from, to]);
  }
  const ghost = (squad, end, other) => {
    const { x, y } = pairs.find((pair) => pair[end] === squad)?.[other] ?? squad;
    return { ...squad, x, y, value: 0 };
  };
  for (const from of before) if (!used.has(from)) moves.push([from, ghost(from, "from", "to")]);
  for (const to of after) if (!used.has(to)) moves.push([ghost(to, "to", "from"), to]);
  return moves;
}

class Minimap {
  // A map with nothing on it, for others to draw on.
  static bare(canvas, map) {
    return new Minimap(canvas, { ...map, end_frame: 0, squads: [], fights: [], players: [], buildings: [], labels: [] });
  }

  constructor(canvas, game) {
    Object.assign(this, { canvas, game, pen: canvas.getContext("2d"), moves: new Map(), looks: new Map() });
    const frames = [...new Set(game.squads.map((squad) => squad.frame))];
    this.lookFrames = frames.reduce(commonDivisor, 0) || 1;
    this.lastLook = Math.floor(game.end_frame / this.lookFrames);
    for (const squad of game.squads) {
      const look = squad.frame / this.lookFrames;
      this.looks.set(look, [...(this.looks.get(look) ?? []), squad]);
    }
    this.fights = game.fights.map(([frame, end_frame, x, y, lost_value, text]) => ({ frame, end_frame, x, y, lost_value, text }));
    this.colours = new Map(game.players.map(({ slot, colour }) => [slot, lightened(colour)]));
    this.targets = [];
  }

  resize() {
    const { canvas, game } = this;
    this.width = canvas.clientWidth;
    this.scale = this.width / (TILE * game.width_tiles);
    this.height = this.scale * TILE * game.height_tiles;
    canvas.width = Math.max(Math.round(this.width * devicePixelRatio), 1);
    canvas.height = Math.max(Math.round(this.height * devicePixelRatio), 1);
    this.backdrop = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
    const pen = this.backdrop.getContext("2d");
    for (const each of [pen, this.pen]) each.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.drawGround(pen);
    this.drawResources(pen);
  }

  drawGround(pen) {
    const { ground, tileset, width_tiles: width, height_tiles: height } = this.game;
    const shades = GROUND[Object.keys(GROUND).find((name) => tileset?.toLowerCase().includes(name)) ?? "other"];
    const tiles = Object.assign(document.createElement("canvas"), { width, height });
    const image = new ImageData(width, height);
    const bytes = shades.map((shade) => [...channels(shade), 255]);
    for (let at = 0; at < width * height; at++) image.data.set(bytes[ground?.[at] ?? 0], 4 * at);
    tiles.getContext("2d").putImageData(image, 0, 0);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(tiles, 0, 0, this.width, this.height);
  }

  drawResources(pen) {
    const { game, scale } = this;
    const box = ([x, y], width, height) => {
      pen.beginPath();
      pen.roundRect((x - width / 2) * scale, (y - height / 2) * scale, width * scale, height * scale, 3);
      pen.fill();
    };
    pen.fillStyle = "#7fd4dc99";
    for (const field of game.minerals) box(field, 48, 26);
    pen.fillStyle = "#62c46a99";
    for (const geyser of game.geysers) box(geyser, 96, 52);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: "#ffffff70" });
    for (const base of game.bases) {
      pen.font = `${base.kind === "main" ? 700 : 400} ${Math.min(Math.max(85 * scale, 9), 14)}px ${FONT}`;
      pen.fillText(base.clock || "C", base.x * scale, base.y * scale);
    }
  }

  // `spot` is a place to point out.
  draw(frame, spot) {
    if (!this.backdrop) return;
    this.targets = [];
    this.labels = [];
    this.pen.drawImage(this.backdrop, 0, 0, this.width, this.height);
    const fights = this.fights.filter((fight) => fight.frame - FADE_FRAMES / 2 < frame && frame < fight.end_frame + FADE_FRAMES);
    for (const fight of fights) this.drawFight(fight, frame);
    for (const building of this.game.buildings) this.drawBuilding(building, frame);
    const squads = this.squadsAt(frame).sort((one, other) => other.value - one.value);
    for (const squad of squads) this.drawSquad(squad);
    if (spot) this.drawSpot(spot);
    for (const { x, y, name, slot } of this.game.labels) {
      if (fights.some((fight) => pixelsApart(fight, { x, y }) < SAME_ARMY_PIXELS)) continue;
      this.label(name, x * this.scale, y * this.scale, 64 * this.scale + 12, this.colours.get(slot), 700);
    }
    const least = Math.max(50, (squads[0]?.value ?? 0) / 12);
    const repeats = (squad, at) => squads.slice(0, at).some((larger) => larger.slot === squad.slot && larger.name === squad.name && pixelsApart(larger, squad) < SAME_ARMY_PIXELS);
    for (const squad of squads.filter((one, at) => one.value >= least && !repeats(one, at)).slice(0, MOST_LABELS)) {
      this.label(this.game.items[squad.name].label, squad.x * this.scale, squad.y * this.scale, this.radius(squad) + 5, "#f2f4f7", 400);
    }
  }

  drawBuilding(building, frame) {
    const since = building.end_frame === null ? -1 : frame - building.end_frame;
    if (frame < building.frame || since >= (building.is_destroyed ? RUIN_FRAMES : 0)) return;
    const { pen, scale } = this;
    const item = this.game.items[building.name];
    const colour = this.colours.get(building.slot);
    const [width, height] = item.tiles.map((tiles) => Math.max(tiles * TILE * scale - 1, 2));
    const [x, y] = [building.x * scale, building.y * scale];
    const [left, top] = [x - width / 2, y - height / 2];
    const isDone = building.complete_frame !== null && frame >= building.complete_frame;
    pen.lineWidth = since < 0 ? 1 : 1.5;
    if (since >= 0) {
      pen.strokeStyle = faded("#ff6b5e", 1 - since / RUIN_FRAMES);
      pen.stroke(new Path2D(`M${left} ${top} l${width} ${height} m0 ${-height} l${-width} ${height}`));
    } else if (isDone) {
      pen.fillStyle = faded(colour, item.is_depot ? 1 : 0.72);
      pen.fillRect(left, top, width, height);
    } else {
      const risen = (height * (frame - building.frame)) / ((building.complete_frame ?? Infinity) - building.frame);
      pen.fillStyle = faded(colour, 0.45);
      pen.fillRect(left, top + height - risen, width, risen);
      pen.strokeStyle = colour;
      pen.strokeRect(left + 0.5, top + 0.5, width - 1, height - 1);
    }
    const state = since >= 0 ? ", probably destroyed" : isDone ? "" : ", being built";
    this.targets.push({ x, y, reach: width / 2 + 2, slot: building.slot, words: item.label + state });
  }

  drawFight(fight, frame) {
    const strength = Math.min(1, 1 + (frame - fight.frame) / (FADE_FRAMES / 2), 1 - (frame - fight.end_frame) / FADE_FRAMES);
    const radius = Math.min(170 + 6 * Math.sqrt(fight.lost_value), LARGEST_FIGHT_PIXELS) * this.scale * (1 + 0.05 * Math.sin(frame / 14));
    const [x, y] = [fight.x * this.scale, fight.y * this.scale];
    this.glow(x, y, radius, [[0, "#ff3b4e", 0.6 * strength], [0.6, "#ff3b4e", 0.35 * strength], [1, "#ff3b4e", 0]]);
    this.targets.push({ x, y, reach: radius, words: fight.text });
  }

  squadsAt(frame) {
    const look = Math.min(Math.floor(frame / this.lookFrames), this.lastLook);
    const next = Math.min(look + 1, this.lastLook);
    if (!this.moves.has(look)) this.moves.set(look, squadMoves(this.looks.get(look) ?? [], this.looks.get(next) ?? []));
    const share = Math.min(frame / this.lookFrames - look, 1);
    return this.moves.get(look).map(([from, to]) => ({
      ...(share < 0.5 ? from : to),
      x: mix(from.x, to.x, share),
      y: mix(from.y, to.y, share),
      value: mix(from.value, to.value, share),
    })).filter((squad) => squad.value >= 1);
  }

  // Its area goes with its value. On a small map it is drawn larger than life.
  radius(squad) {
    return 0.55 * Math.sqrt(squad.value) * Math.sqrt(this.scale / 0.15);
  }

  drawSquad(squad) {
    const colour = this.colours.get(squad.slot);
    const [x, y, radius] = [squad.x * this.scale, squad.y * this.scale, this.radius(squad) + 1];
    this.glow(x, y, radius, [[0, colour, 1], [0.5, colour, 0.85], [1, colour, 0]]);
    const label = this.game.items[squad.name].label;
    const words = squad.units > 1 ? `~${squad.units} units worth ${aboutValue(squad.value)}, mostly ${label}` : label;
    this.targets.push({ x, y, reach: Math.max(radius, 7), slot: squad.slot, words });
  }

  drawSpot({ x, y }) {
    const { pen, scale } = this;
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 1.5 });
    pen.setLineDash([5, 4]);
    pen.beginPath();
    pen.arc(x * scale, y * scale, Math.max(330 * scale, 24), 0, 2 * Math.PI);
    pen.stroke();
    pen.setLineDash([]);
  }

  glow(x, y, radius, stops) {
    const gradient = this.pen.createRadialGradient(x, y, 0, x, y, radius);
    for (const [at, colour, alpha] of stops) gradient.addColorStop(at, faded(colour, alpha));
    this.pen.fillStyle = gradient;
    this.pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  // Below its place or else above it, and left out if both would cover an earlier one.
  label(text, x, y, gap, colour, weight) {
    const { pen } = this;
    const size = (this.width < 450 ? 10 : 11) + (weight > 400 ? 2 : 0);
    Object.assign(pen, { font: `${weight} ${size}px ${FONT}`, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    const half = Math.min(pen.measureText(text).width, this.width / 3) / 2;
    x = Math.min(Math.max(x, half + 3), this.width - half - 3);
    const isFree = (at) => at > size / 2 && at < this.height - size / 2 && this.labels.every((other) => Math.abs(other.y - at) > size || Math.abs(other.x - x) > other.half + half + 3);
    y = [y + gap, y - gap].find(isFree);
    if (y === undefined) return;
    this.labels.push({ x, y, half });
    Object.assign(pen, { strokeStyle: "#0b0e12cc", lineWidth: 3, fillStyle: colour });
    pen.strokeText(text, x, y, 2 * half);
    pen.fillText(text, x, y, 2 * half);
  }

  // What is uppermost at a point of the canvas.
  targetAt(point) {
    return this.targets.findLast((target) => pixelsApart(target, point) <= target.reach);
  }
}

function aboutValue(value) {
  const step = value < 200 ? 25 : value < 1000 ? 50 : 100;
  return value ? `~${(Math.max(Math.round(value / step), 1) * step).toLocaleString("en")}` : "0";
}
