// A simulated battle's middle trial, and where everything in it is at any frame.

// As `Stance` in queries/what_if/playback.py.
const STANCE = { setUp: 1, cloaked: 2, undetected: 4, absent: 8 };
const SIDE_FILLS = [
  ["#6db3f5", "#7fe0e0", "#a9a4fa", "#c9e2fa", "#4f93dd", "#6fd3a6"],
  ["#f5a34f", "#f57f78", "#f2d45c", "#f8d2b0", "#db7f3c", "#f29cc6"],
];
const CAMERA_FRAMES = 48; // it looks so far ahead and back, and so moves smoothly

const between = (from, to, share) => from + (to - from) * share;

function runningSums(steps) {
  let sum = 0;
  return Int32Array.from(steps, (step) => (sum += step));
}

// "Dark Templar" is DT and "Marine" Ma. A second "Ze" takes its next free letter.
function shortLabels(labels) {
  const shorts = new Map();
  for (const label of new Set(labels)) {
    const [first, second] = label.split(" ");
    const choices = [...(second?.[0] ?? ""), ...first.slice(1)].map((letter) => first[0] + letter);
    shorts.set(label, choices.find((choice) => ![...shorts.values()].includes(choice)) ?? choices[0]);
  }
  return shorts;
}

class Trial {
  // `data` is from `_trial` in pages/battle_trial.py.
  constructor(data) {
    const { groups, frames, weapons, tracks, shots } = data;
    const shorts = shortLabels(groups.map(({ label }) => label));
    for (const group of groups) {
      const fills = SIDE_FILLS[group.side];
      const at = groups.filter(({ side }) => side === group.side).indexOf(group);
      Object.assign(group, { short: shorts.get(group.label), fill: fills[at % fills.length] });
    }
    Object.assign(this, { groups, frames, endFrame: frames.at(-1) });
    this.units = data.unit_groups.map((group, row) => ({
      group: groups[group],
      ...Object.fromEntries(Object.entries(tracks).map(([name, steps]) => [name, runningSums(steps[row])])),
    }));
    this.shots = shots.frames.map((frame, at) => ({
      frame,
      shooter: shots.shooters[at],
      target: shots.targets[at],
      weapon: weapons[shots.weapons[at]],
    }));
    this.boxes = this.cameraBoxes();
  }

  // The moments before and after a frame, and how far it is from the one to the other.
  around(frame) {
    const before = Math.max(this.frames.findLastIndex((one) => one <= frame), 0);
    const after = Math.min(before + 1, this.frames.length - 1);
    return [before, after, (frame - this.frames[before]) / (this.frames[after] - this.frames[before] || 1)];
  }

  unitsAt(frame) {
    const [before, after, share] = this.around(frame);
    return this.units.map(({ group, x, y, hit_points, shields, stances }) => ({
      group,
      x: between(x[before], x[after], share),
      y: between(y[before], y[after], share),
      hitPoints: hit_points[before],
      shields: shields[before],
      stance: stances[before],
    }));
  }

  // Left, top, right and bottom of what is worth seeing, in the game's pixels.
  boxAt(frame) {
    const [before, after, share] = this.around(frame);
    return this.boxes[before].map((edge, at) => between(edge, this.boxes[after][at], share));
  }

  cameraBoxes() {
    let latest = [0, 0, 0, 0];
    const tight = this.frames.map((_, at) => {
      const seen = this.units.filter((unit) => unit.hit_points[at] > 0 && !(unit.stances[at] & STANCE.absent));
      const [xs, ys] = [seen.map(({ x }) => x[at]), seen.map(({ y }) => y[at])];
      if (seen.length) latest = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
      return latest;
    });
    const blended = (boxes, blend) =>
      this.frames.map((frame) => {
        const near = boxes.filter((_, at) => Math.abs(this.frames[at] - frame) <= CAMERA_FRAMES);
        return [0, 1, 2, 3].map((edge) => blend(near.map((box) => box[edge]), edge));
      });
    const wide = blended(tight, (edges, edge) => (edge < 2 ? Math.min : Math.max)(...edges));
    return blended(wide, (edges) => edges.reduce((sum, one) => sum + one) / edges.length);
  }
}
