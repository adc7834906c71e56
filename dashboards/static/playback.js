// A game's one clock: the slider, the map, the players' figures, the list of moments and the address.

const SPOT_FRAMES = 500; // for so long before and after its moment, a place stays pointed out
const KEY_SECONDS = { ArrowLeft: -5, ArrowDown: -5, ArrowRight: 5, ArrowUp: 5, PageDown: -60, PageUp: 60 };

class Playback {
  constructor(root, game) {
    const part = (name) => root.querySelector(`[data-part="${name}"]`);
    Object.assign(this, { root, game, part, frame: 0, spot: null, isPlaying: false });
    this.slider = part("slider");
    this.map = new Minimap(part("map"), game);
    this.states = new Map(game.players.map(({ slot }) => [slot, game.states.filter((state) => state.slot === slot)]));
    this.listMoments();
    this.listen();
    this.show(game.first_frame);
    this.followAddress();
    root.dataset.ready = "";
  }

  listen() {
    const { slider, part, map } = this;
    new ResizeObserver(() => (map.resize(), this.show(this.frame))).observe(map.canvas);
    slider.addEventListener("input", () => this.show(slider.value === slider.max ? this.game.end_frame : frameAt(slider.value)));
    slider.addEventListener("change", () => this.remember());
    slider.addEventListener("keydown", (event) => {
      if (event.altKey || !(event.key in KEY_SECONDS || event.key === " ")) return;
      event.preventDefault();
      if (event.key === " ") return this.play(!this.isPlaying);
      this.show(frameAt(secondsAt(this.frame) + KEY_SECONDS[event.key]));
      this.remember();
    });
    part("play").addEventListener("click", () => this.play(!this.isPlaying));
    addEventListener("hashchange", () => this.followAddress());
    document.addEventListener("seek", ({ detail }) => (this.show(detail), this.remember())); // from mind.js
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a[data-frame]");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.goTo(link);
    });
    const curve = part("curve");
    for (const type of ["pointerdown", "pointermove"]) {
      curve?.addEventListener(type, (event) => {
        if (event.buttons !== 1 || event.target.closest("a")) return;
        const { left, width } = curve.getBoundingClientRect();
        curve.setPointerCapture(event.pointerId);
        this.show(((event.clientX - left) / width) * this.game.end_frame);
      });
      map.canvas.addEventListener(type, (event) => this.explain({ x: event.offsetX, y: event.offsetY }));
    }
    curve?.addEventListener("pointerup", () => this.remember());
    map.canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && (part("tip").hidden = true));
    part("kinds")?.addEventListener("change", () => this.filterMoments());
  }

  listMoments() {
    this.rows = this.game.moments.map((moment) => {
      const link = Object.assign(element("a", ""), { href: `#t=${clockAt(moment.frame)}` });
      Object.assign(link.dataset, { frame: moment.frame, x: moment.x, y: moment.y, caption: moment.text });
      const words = element("span", moment.text);
      if (moment.detail) words.append(" ", element("small", moment.detail));
      const mark = Object.assign(element("i", ""), { className: ["fights", "skirmishes"].includes(moment.group) ? "fight" : "" });
      mark.style.setProperty("--player", this.game.players.find(({ slot }) => slot === moment.slot)?.colour ?? "");
      link.append(element("time", clockAt(moment.frame)), mark, words);
      const row = element("li", "");
      row.append(link);
      if (moment.what_if) row.append(Object.assign(element("a", "What if"), { href: moment.what_if, className: "what-if" }));
      return Object.assign(row, { moment });
    });
    this.part("moments")?.append(...this.rows);
    this.filterMoments();
  }

  filterMoments() {
    const groups = [...this.root.querySelectorAll('[data-part="kinds"] :checked')].map((box) => box.value);
    for (const row of this.rows) row.hidden = !groups.includes(row.moment.group);
    this.latest = null;
    this.markLatest();
  }

  goTo(link) {
    const { frame, x, y } = link.dataset;
    this.play(false);
    this.spot = { frame: Number(frame), x: Number(x), y: Number(y), hasPlace: x !== undefined, link };
    this.show(this.spot.frame);
    this.remember();
    this.part("stage").scrollIntoView({ block: "nearest" });
  }

  followAddress() {
    const [, minutes, seconds] = location.hash.match(/^#t=(\d+):([0-5]\d)$/) ?? [];
    if (!minutes) return;
    const frame = frameAt(60 * minutes + Number(seconds));
    const link = [...document.querySelectorAll("a[data-x]")].find((one) => one.hash === location.hash);
    if (link) return this.goTo(link);
    this.show(frame);
    this.part("stage").scrollIntoView({ block: "nearest" });
  }

  // Safari refuses more than a few changes of address a second, which a held key would make.
  remember() {
    clearTimeout(this.remembering);
    this.remembering = setTimeout(() => history.replaceState(history.state, "", `#t=${clockAt(this.frame)}`), 150);
  }

  play(isOn) {
    if (isOn === this.isPlaying) return;
    this.isPlaying = isOn;
    this.part("play").textContent = isOn ? "Pause" : "Play";
    this.part("play").classList.toggle("playing", isOn);
    cancelAnimationFrame(this.nextStep);
    if (!isOn) return this.remember();
    if (this.frame >= this.game.end_frame) this.show(0);
    let before;
    const step = (now) => {
      const ms = Math.min(now - (before ?? now), 250); // a hidden tab gets no steps
      before = now;
      this.show(this.frame + (ms * this.part("speed").value) / FRAME_MS);
      if (this.frame >= this.game.end_frame) this.play(false);
      else this.nextStep = requestAnimationFrame(step);
    };
    this.nextStep = requestAnimationFrame(step);
  }

  show(wanted) {
    const frame = (this.frame = Math.min(Math.max(wanted, 0), this.game.end_frame));
    if (this.spot && Math.abs(frame - this.spot.frame) > SPOT_FRAMES) this.spot = null;
    this.map.draw(frame, this.spot?.hasPlace && this.spot);
    this.slider.value = secondsAt(frame);
    this.slider.ariaValueText = this.part("clock").textContent = clockAt(frame);
    this.root.style.setProperty("--now", frame / this.game.end_frame);
    this.part("tip").hidden = true;
    this.showFigures();
    this.markLatest();
    document.dispatchEvent(new CustomEvent("clock", { detail: frame }));
    if (this.chosen === this.spot?.link) return;
    this.chosen?.classList.remove("chosen");
    this.chosen = this.spot?.link;
    this.chosen?.classList.add("chosen");
    const caption = this.part("caption");
    caption.hidden = !this.spot?.hasPlace;
    caption.textContent = this.chosen?.dataset.caption ?? "";
    caption.classList.toggle("above", this.spot?.y > 16 * this.game.height_tiles);
  }

  showFigures() {
    for (const row of this.root.querySelectorAll("tr[data-slot]")) {
      const player = this.game.players.find(({ slot }) => slot === Number(row.dataset.slot));
      const state = this.states.get(player.slot).findLast(({ frame }) => frame <= this.frame);
      if (!state) continue;
      const hasLeft = player.left_frame !== null && this.frame > player.left_frame;
      row.classList.toggle("gone", hasLeft);
      const figures = {
        workers: `~${state.workers}`,
        army: aboutValue(state.army_value),
        supply: `~${state.supply}`,
        bases: String(state.bases),
        chance: state.win_percent === null ? "–" : `~${Math.min(Math.max(Math.round(state.win_percent / 5) * 5, 5), 95)}%`,
      };
      for (const cell of row.querySelectorAll("[data-figure]")) {
        const text = hasLeft ? (cell.dataset.figure === "workers" ? "left" : "") : figures[cell.dataset.figure];
        if (cell.textContent !== text) cell.textContent = text;
      }
    }
  }

  // The list follows the clock, but stays still under a click.
  markLatest() {
    const latest = this.rows.findLast((row) => !row.hidden && row.moment.frame <= this.frame);
    if (latest === this.latest) return;
    this.latest = latest;
    for (const row of this.rows) row.classList.toggle("later", row.moment.frame > this.frame);
    const list = this.part("moments");
    if (!list || (list.contains(this.spot?.link) && !this.isPlaying)) return;
    list.scrollTop = latest ? latest.offsetTop - list.clientHeight / 2 + latest.clientHeight / 2 : 0;
  }

  explain(point) {
    const [tip, target] = [this.part("tip"), this.map.targetAt(point)];
    tip.hidden = !target;
    if (!target) return;
    const owner = this.game.players.find(({ slot }) => slot === target.slot);
    tip.textContent = owner ? `${owner.name}: ${target.words}` : target.words;
    tip.style.left = `${Math.max(Math.min(point.x - tip.offsetWidth / 2, this.map.width - tip.offsetWidth), 0)}px`;
    tip.style.top = `${point.y > 60 ? point.y - tip.offsetHeight - 12 : point.y + 20}px`;
  }
}

{
  const root = document.getElementById("playback");
  unpacked(root.dataset.game).then((game) => new Playback(root, game));
}
