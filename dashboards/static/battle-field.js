// Drawing a trial at one frame. `scale` is the screen's pixels for one of the game's.

const TILE_PIXELS = 32;
const MARGIN_PIXELS = 56;
const LARGEST_SCALE = 1.8;
const SHOT_FRAMES = 7;
const MELEE_PIXELS = 32;
const LEAST_LABELLED_RADIUS = 6; // on the screen
const SHOT_COLOURS = ["#cfe6ff", "#ffe2bd"];

class BattleField {
  constructor(canvas) {
    Object.assign(this, { canvas, pen: canvas.getContext("2d"), shown: [] });
  }

  draw(trial, frame) {
    this.aim(trial.boxAt(frame));
    this.drawGrid();
    const units = trial.unitsAt(frame).map((unit) => ({ ...unit, ...this.onScreen(unit) }));
    const present = units.filter(({ stance }) => !(stance & STANCE.absent));
    this.shown = present.filter(({ hitPoints }) => hitPoints > 0).sort((one, other) => one.group.is_air - other.group.is_air);
    for (const unit of present) if (unit.hitPoints <= 0) this.drawRemains(unit);
    for (const unit of this.shown) this.drawUnit(unit);
    for (const shot of trial.shots) {
      const age = (frame - shot.frame) / SHOT_FRAMES;
      if (age >= 0 && age < 1 && frame < trial.endFrame) this.drawShot(units[shot.shooter], units[shot.target], shot.weapon, age);
    }
    for (const unit of this.shown) this.drawBars(unit);
    return units;
  }

  aim([left, top, right, bottom]) {
    const { canvas, pen } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    const scale = Math.min(width / (right - left + 2 * MARGIN_PIXELS), height / (bottom - top + 2 * MARGIN_PIXELS), LARGEST_SCALE);
    const origin = { x: (width - scale * (left + right)) / 2, y: (height - scale * (top + bottom)) / 2 };
    Object.assign(this, { width, height, scale, origin });
  }

  onScreen({ x, y, group }) {
    const { origin, scale } = this;
    return { x: origin.x + scale * x, y: origin.y + scale * y, radius: Math.max(scale * group.radius, 2) };
  }

  // `lines` are each from x and y, to x and y.
  stroke(colour, width, ...lines) {
    const { pen } = this;
    pen.beginPath();
    for (const [x, y, toX, toY] of lines) (pen.moveTo(x, y), pen.lineTo(toX, toY));
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  drawGrid() {
    const { width, height, origin } = this;
    const [step, lines] = [TILE_PIXELS * this.scale, []];
    if (step < 4) return;
    for (let x = origin.x % step; x < width; x += step) lines.push([x, 0, x, height]);
    for (let y = origin.y % step; y < height; y += step) lines.push([0, y, width, y]);
    this.stroke("#ffffff0d", 1, ...lines);
  }

  drawRemains({ x, y, radius, group }) {
    const arm = radius / 2;
    this.stroke(`${group.fill}45`, 1.5, [x - arm, y - arm, x + arm, y + arm], [x - arm, y + arm, x + arm, y - arm]);
  }

  outline({ x, y, radius, group, stance }) {
    const { pen } = this;
    pen.beginPath();
    if (group.is_air) {
      const ahead = group.side ? -radius : radius;
      for (const [along, across] of [[1.25, 0], [-1, 1], [-0.7, 0], [-1, -1]]) pen.lineTo(x + along * ahead, y + across * radius);
      pen.closePath();
    } else if (group.is_building || (stance & STANCE.setUp && !(stance & STANCE.cloaked))) {
      pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius / 5);
    } else {
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    }
  }

  drawUnit(unit) {
    const { pen } = this;
    const { x, y, radius, group, stance } = unit;
    const isCloaked = stance & (STANCE.cloaked | STANCE.undetected);
    const isFaint = stance & STANCE.undetected;
    this.outline(unit);
    Object.assign(pen, { fillStyle: group.fill + (isFaint ? "30" : "") }).fill();
    pen.setLineDash(isCloaked ? [3, 3] : []);
    Object.assign(pen, { strokeStyle: isFaint ? group.fill : isCloaked ? "#fff" : "#10141a", lineWidth: isCloaked ? 1.5 : 1 }).stroke();
    pen.setLineDash([]);
    if (radius < LEAST_LABELLED_RADIUS) return;
    const font = `700 ${Math.round(Math.min(radius * (group.is_air ? 0.75 : 1.05), 15))}px system-ui, sans-serif`;
    Object.assign(pen, { font, textAlign: "center", textBaseline: "middle", fillStyle: isFaint ? group.fill : "#10141a" });
    pen.fillText(group.short, x, y + 0.5);
  }

  // Only of those that are hurt.
  drawBars({ x, y, radius, group, hitPoints, shields }) {
    if (hitPoints >= group.most_hit_points && shields >= group.most_shields) return;
    const health = hitPoints / group.most_hit_points;
    const bars = [[health, health > 0.66 ? "#4fd16a" : health > 0.33 ? "#e8cf45" : "#f0524f"]];
    if (group.most_shields) bars.push([shields / group.most_shields, "#8fb8ff"]);
    const thickness = radius < LEAST_LABELLED_RADIUS ? 1.5 : 3;
    bars.forEach(([share, colour], at) => {
      const top = y - radius - (at + 1) * thickness - 1;
      Object.assign(this.pen, { fillStyle: "#000a" }).fillRect(x - radius, top, 2 * radius, thickness);
      Object.assign(this.pen, { fillStyle: colour }).fillRect(x - radius, top, 2 * radius * share, thickness);
    });
  }

  // `age` goes from 0 to 1 as it fades.
  drawShot(from, to, { range, splash, splash_radius }, age) {
    const { pen, scale } = this;
    const colour = SHOT_COLOURS[from.group.side];
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const along = (pixels) => [between(from.x, to.x, pixels / length), between(from.y, to.y, pixels / length)];
    pen.globalAlpha = 0.9 - 0.7 * age;
    if (splash === "line") {
      this.stroke(`${colour}60`, 2 * splash_radius * scale, [...along(from.radius), ...along(from.radius + range * scale)]);
    } else {
      this.stroke(colour, range <= MELEE_PIXELS ? 2.5 : 1.2, [...along(0.8 * from.radius), ...along(length - to.radius / 2)]);
    }
    if (splash !== "line" && splash_radius > 0) {
      pen.beginPath();
      pen.arc(to.x, to.y, splash_radius * scale, 0, 2 * Math.PI);
      Object.assign(pen, { fillStyle: `${colour}30`, lineWidth: 1 }).fill();
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  // The topmost, with some room for a finger.
  unitAt(x, y) {
    const within = (room) => this.shown.findLast((unit) => Math.hypot(unit.x - x, unit.y - y) <= unit.radius + room);
    return within(0) ?? within(10);
  }
}
