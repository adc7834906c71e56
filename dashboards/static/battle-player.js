// Playing a trial back: the choice of control, the slider, the legend and the tip.

const KEY_FRAMES = { ArrowLeft: -6, ArrowDown: -6, ArrowRight: 6, ArrowUp: 6 };

class BattlePlayer {
  constructor(root) {
    const part = (name) => root.querySelector(`[data-part="${name}"]`);
    Object.assign(this, { root, part, trials: {}, trial: null, frame: 0, isPlaying: false });
    this.field = new BattleField(part("canvas"));
    new ResizeObserver(() => this.show(this.frame)).observe(part("canvas"));
    part("controls").addEventListener("change", ({ target }) => this.choose(target.value));
    part("play").addEventListener("click", () => this.play(!this.isPlaying));
    part("slider").addEventListener("input", ({ target }) => this.show(Number(target.value)));
    part("slider").addEventListener("keydown", (event) => {
      if (event.altKey || !(event.key in KEY_FRAMES || event.key === " ")) return;
      event.preventDefault();
      if (event.key === " ") this.play(!this.isPlaying);
      else this.show(this.frame + KEY_FRAMES[event.key]);
    });
    for (const type of ["pointerdown", "pointermove"]) {
      part("canvas").addEventListener(type, (event) => this.explain(this.field.unitAt(event.offsetX, event.offsetY)));
    }
  }

  radio(control) {
    return this.part("controls").querySelector(`[value="${control}"]`);
  }

  // The old picture stays until the next comes, so that the page does not jump.
  forget(willHaveAnother) {
    this.play(false);
    this.trials = {};
    this.radio("evolution").disabled = true;
    this.root.classList.add("stale");
    if (!willHaveAnother) this.root.hidden = true;
  }

  add(control, trial) {
    this.trials[control] = trial;
    this.radio(control).disabled = false;
    if (control !== "script") return;
    this.root.hidden = false;
    this.root.classList.remove("stale");
    this.choose(control);
  }

  choose(control) {
    this.radio(control).checked = true;
    this.trial = this.trials[control];
    this.part("slider").max = this.trial.endFrame;
    this.listGroups();
    this.show(0);
    this.root.dataset.shown = control;
  }

  listGroups() {
    const lists = this.part("legend").children;
    for (const list of lists) list.replaceChildren();
    this.counters = this.trial.groups.map((group) => {
      const [row, mark, counter] = [element("li", ""), element("i", group.short), element("small", "")];
      mark.style.setProperty("--fill", group.fill);
      row.append(mark, `${group.label} `, counter);
      lists[group.side].append(row);
      return counter;
    });
  }

  play(isOn) {
    this.isPlaying = isOn;
    this.part("play").textContent = isOn ? "Pause" : "Play";
    cancelAnimationFrame(this.nextStep);
    if (!isOn) return;
    if (this.frame >= this.trial.endFrame) this.show(0);
    let before;
    const step = (now) => {
      const ms = Math.min(now - (before ?? now), 250); // a hidden tab gets no steps
      before = now;
      this.show(this.frame + (ms * this.part("speed").value) / FRAME_MS);
      if (this.frame >= this.trial.endFrame) this.play(false);
      else this.nextStep = requestAnimationFrame(step);
    };
    this.nextStep = requestAnimationFrame(step);
  }

  show(wanted) {
    if (!this.trial || this.root.hidden) return;
    const frame = (this.frame = Math.min(Math.max(wanted, 0), this.trial.endFrame));
    const units = this.field.draw(this.trial, frame);
    this.part("slider").value = frame;
    this.part("slider").ariaValueText = this.part("clock").textContent = clockAt(frame);
    this.part("tip").hidden = true;
    this.trial.groups.forEach((group, at) => {
      const all = units.filter((unit) => unit.group === group);
      const alive = all.filter(({ hitPoints }) => hitPoints > 0);
      const absent = alive.filter(({ stance }) => stance & STANCE.absent).length;
      const where = !absent ? "" : group.is_building ? ", at home" : `, ${absent} inside`;
      const [counter, text] = [this.counters[at], `${alive.length} of ${all.length}${where}`];
      if (counter.textContent !== text) counter.textContent = text;
      counter.parentElement.classList.toggle("gone", !alive.length);
    });
  }

  explain(unit) {
    this.part("tip").hidden = !unit;
    if (!unit) return;
    const { group, hitPoints, shields, stance } = unit;
    const words = [
      `${group.label}: ${hitPoints} of ${group.most_hit_points} hit points`,
      group.most_shields && `${shields} of ${group.most_shields} shields`,
      stance & STANCE.setUp && (stance & STANCE.cloaked ? "burrowed" : "set up"),
      stance & STANCE.undetected ? "undetected" : stance & STANCE.cloaked && "detected",
    ];
    this.part("tip").textContent = words.filter(Boolean).join(", ");
  }
}
