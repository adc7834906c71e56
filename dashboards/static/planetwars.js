// A game of Planet Wars played back: the map, the players' figures and the review, on one slider.

const TURNS_A_SECOND = 5;
const NEUTRAL_COLOUR = "#4b5563";

function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

class PlanetWars {
  constructor(root, game) {
    const part = (name) => root.querySelector(`[data-part="${name}"]`);
    Object.assign(this, { root, game, part, turn: 0, lastTurn: game.states.length - 1 });
    const [xs, ys] = ["x", "y"].map((axis) => game.planets.map((planet) => planet[axis]));
    const middle = (all) => (Math.min(...all) + Math.max(...all)) / 2;
    const span = Math.max(...[xs, ys].map((all) => Math.max(...all) - Math.min(...all)), 10);
    this.unit = span / 24; // the contest's maps are about that wide
    const side = span + 4.4 * this.unit;
    part("map").setAttribute("viewBox", [middle(xs) - side / 2, middle(ys) - side / 2, side, side].join(" "));
    this.listen();
    this.show(0);
    this.followAddress();
    root.dataset.ready = "";
  }

  listen() {
    const { part } = this;
    part("slider").addEventListener("input", ({ target }) => this.show(Number(target.value)));
    part("slider").addEventListener("change", () => this.play(false));
    part("play").addEventListener("click", () => this.play(!this.nextStep));
    part("findings").addEventListener("click", (event) => {
      const link = event.target.closest("a");
      if (!link) return;
      event.preventDefault();
      this.spot = { turn: Number(link.dataset.frame), planet: Number(link.dataset.planet) };
      this.turn = this.spot.turn;
      this.play(false);
      part("stage").scrollIntoView({ block: "nearest" });
    });
    addEventListener("hashchange", () => this.followAddress());
  }

  followAddress() {
    const [, turn] = location.hash.match(/^#turn=(\d+)$/) ?? [];
    if (turn) this.show(Number(turn));
  }

  play(isOn) {
    cancelAnimationFrame(this.nextStep);
    this.nextStep = null;
    this.part("play").textContent = isOn ? "Pause" : "Play";
    this.part("play").classList.toggle("playing", isOn);
    this.show(isOn && this.turn >= this.lastTurn ? 0 : Math.floor(this.turn));
    if (!isOn) return history.replaceState(history.state, "", `#turn=${this.turn}`);
    let before;
    const step = (now) => {
      const ms = Math.min(now - (before ?? now), 250); // a hidden tab gets no steps
      before = now;
      this.show(this.turn + (ms * TURNS_A_SECOND) / 1000);
      if (this.turn >= this.lastTurn) this.play(false);
      else this.nextStep = requestAnimationFrame(step);
    };
    this.nextStep = requestAnimationFrame(step);
  }

  // Between two turns, only the fleets move.
  show(wanted) {
    this.turn = Math.min(wanted, this.lastTurn);
    const turn = Math.floor(this.turn);
    const state = this.game.states[turn];
    this.part("slider").value = turn;
    this.part("clock").textContent = `Turn ${turn}`;
    this.root.style.setProperty("--now", turn / (this.lastTurn || 1));
    this.part("map").replaceChildren(
      ...state.fleets.flatMap((fleet) => this.fleet(fleet, this.turn - turn, state.fleets.length)),
      ...this.game.planets.map((_, number) => this.planet(number, state, turn)),
    );
    for (const [slot, ...figures] of state.figures) {
      const cells = this.root.querySelectorAll(`tr[data-slot="${slot}"] td`);
      figures.forEach((figure, at) => (cells[at].textContent = figure.toLocaleString("en")));
    }
    const [list, rows] = [this.part("findings"), [...this.part("findings").children]];
    for (const row of rows) row.classList.toggle("later", row.firstChild.dataset.frame > turn);
    const latest = rows.findLast((row) => row.offsetParent && !row.matches(".later"));
    if (this.spot?.turn !== turn) list.scrollTop = latest ? latest.offsetTop - list.clientHeight / 2 : 0;
  }

  planet(number, state, turn) {
    const { unit, game } = this;
    const { x, y, growth } = game.planets[number];
    const [owner, next] = [state.owners[number], state.forecast[number]];
    const radius = unit * (0.62 + 0.08 * Math.min(growth, 6));
    const circle = (more, attributes) => shape("circle", { cx: x, cy: y, r: radius + more * unit, ...attributes });
    const nameOf = (slot) => game.names[slot] ?? "neutral";
    const group = shape("g", { "data-planet": number });
    const fate = next === owner ? "" : `. Forecast: ${nameOf(next)}`;
    group.append(
      shape("title", {}, `Planet ${number}: ${nameOf(owner)}, ${state.ships[number]} ships, growth ${growth}${fate}`),
      circle(0, { fill: game.colours[owner] ?? NEUTRAL_COLOUR }),
      shape("text", { x, y, "font-size": 0.62 * unit }, state.ships[number]),
      shape("text", { x, y: y + radius + 0.5 * unit, "font-size": 0.44 * unit, class: "growth" }, `#${number} +${growth}`),
    );
    if (next !== owner) group.append(circle(0.17, { class: "forecast", stroke: game.colours[next] }));
    if (this.spot?.planet === number && this.spot.turn === turn) group.append(circle(0.8, { class: "spot" }));
    return group;
  }

  fleet([owner, ships, source, destination, tripTurns, turnsLeft], partOfTurn, fleetCount) {
    const [from, to] = [source, destination].map((number) => this.game.planets[number]);
    const share = (tripTurns - turnsLeft + partOfTurn) / tripTurns;
    const [x, y] = ["x", "y"].map((axis) => from[axis] + share * (to[axis] - from[axis]));
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const size = this.unit * Math.min(0.16 + 0.035 * Math.sqrt(ships), 0.6);
    const fill = this.game.colours[owner] ?? NEUTRAL_COLOUR;
    const transform = `translate(${x} ${y}) rotate(${degrees}) scale(${size})`;
    const arrow = shape("path", { d: "M1.2 0 L-0.8 0.8 L-0.4 0 L-0.8 -0.8Z", fill, transform });
    if (fleetCount > 40 && ships < 10) return [arrow];
    return [arrow, shape("text", { x, y: y - size - 0.25 * this.unit, "font-size": 0.4 * this.unit }, ships)];
  }
}

{
  const root = document.getElementById("planets");
  unpacked(root.dataset.game).then((game) => new PlanetWars(root, game));
}
