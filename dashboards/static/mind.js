// A bot's trace at the playback's time. It is loaded on request, and only a few rows are ever drawn.

const MOST_ROWS = 60;
const MOST_PLOTS = 12;
const FRESH_FRAMES = 120;
const SEARCH_HINTS = { board: "Key or value", task: "Module or task", order: "Unit, #12 or module", log: "Search the log", value: "Name" };

// As a script, since a page on a disk may not fetch.
function loadPacked(src) {
  return new Promise((deliver, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, deliver, onerror }));
  }).then(unpacked);
}

// How many of these rows, which are in order, have a `key` up to that value.
function countUpTo(rows, value, key = "frame") {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle][key] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function tableOf(headings, rows) {
  const table = element("table", "");
  table.createTHead().insertRow().append(...headings.map((heading) => element("th", heading)));
  const body = table.createTBody();
  for (const { cells, className = "" } of rows) {
    const row = Object.assign(body.insertRow(), { className });
    for (const cell of cells) row.insertCell().append(cell ?? "");
  }
  return table;
}

const unitWords = ({ key, unit }) => `${key?.replace(/^[A-Za-z]+_/, "").replaceAll("_", " ") ?? "Unit"} #${unit}`;

class Mind {
  constructor(root) {
    const part = (name) => root.querySelector(`[data-part="${name}"]`);
    Object.assign(this, { root, part, frame: 0, endFrame: Number(root.dataset.end), data: {}, loads: {} });
    this.tabs = [...root.querySelectorAll("[data-kind]")];
    for (const tab of this.tabs) tab.addEventListener("click", () => this.choose(tab.dataset.kind));
    part("open").addEventListener("click", () => this.choose(this.tabs[0]?.dataset.kind ?? "log"));
    part("search").addEventListener("input", () => this.narrow());
    part("slider").addEventListener("input", ({ target }) => this.seek(Number(target.value)));
    document.addEventListener("clock", ({ detail }) => this.show(detail));
    this.show(0);
  }

  seek(frame) {
    this.show(frame);
    document.dispatchEvent(new CustomEvent("seek", { detail: frame }));
  }

  async load(name) {
    this.part("note").textContent = "Loading…";
    try {
      Object.assign(this.data, await (this.loads[name] ??= loadPacked(this.root.dataset[name])));
    } catch {
      delete this.loads[name];
      this.part("note").textContent = "The trace could not be loaded.";
      return false;
    }
    return true;
  }

  async choose(kind) {
    [this.part("closed").hidden, this.part("panel").hidden, this.part("chain").hidden] = [true, false, true];
    for (const tab of this.tabs) tab.ariaPressed = tab.dataset.kind === kind;
    this.wanted = kind;
    if (!(await this.load(kind === "order" ? "decisions" : "entries")) || this.wanted !== kind) return;
    this.kind = this.part("rows").dataset.shows = kind;
    Object.assign(this.part("search"), { value: "", placeholder: SEARCH_HINTS[kind] });
    this.narrow();
  }

  // `#12` is that unit alone.
  narrow() {
    const typed = this.part("search").value.trim().toLowerCase();
    const [, unit] = typed.match(/#(\d+)$/) ?? [];
    const text = (row) => `${row.module ?? ""} ${row.key ?? ""} ${row.value ?? ""} ${row.unit ?? ""}`.toLowerCase();
    const fits = (row) => (unit ? row.unit === Number(unit) : text(row).replaceAll("_", " ").includes(typed.replaceAll("_", " ")));
    const all = this.kind === "value" ? [...this.data.value, ...this.data.board] : this.data[this.kind];
    this.rows = typed ? all.filter(fits) : all;
    this.groups = Map.groupBy(this.rows, (row) => (this.kind === "task" ? row.module : row.key));
    this.plots = null;
    this.draw();
  }

  show(frame) {
    const isSame = Math.floor(frame) === this.frame;
    this.frame = Math.floor(frame);
    this.part("slider").value = this.frame;
    this.part("slider").ariaValueText = this.part("clock").textContent = clockAt(frame);
    this.root.style.setProperty("--now", frame / this.endFrame);
    const builds = [...this.root.querySelectorAll(".builds li")];
    const current = builds.findLast((build) => build.firstChild.dataset.frame <= frame) ?? builds[0];
    for (const build of builds) build.classList.toggle("now", build === current);
    if (this.kind && !isSame) this.draw();
  }

  draw() {
    const [note, ...shown] = this[this.kind]();
    const pane = this.part("rows");
    this.part("note").textContent = this.rows.length ? note : "Nothing fits.";
    pane.replaceChildren(...shown);
    const next = pane.querySelector(".later");
    if (this.kind === "log" || this.kind === "order") pane.scrollTop = next ? next.offsetTop - pane.clientHeight / 2 : pane.scrollHeight;
  }

  timeButton(frame) {
    return Object.assign(element("button", clockAt(frame), () => this.seek(frame)), { title: `frame ${frame}` });
  }

  latestOf(rows) {
    return rows[countUpTo(rows, this.frame) - 1];
  }

  board() {
    const latest = [...this.groups.values()].map((rows) => this.latestOf(rows)).filter((row) => row?.value);
    const rows = latest.sort((a, b) => collator.compare(a.key, b.key)).map(({ frame, key, value }) => ({
      cells: [key, this.timeButton(frame), value],
      className: this.frame - frame < FRESH_FRAMES ? "fresh" : "",
    }));
    const note = rows.length ? "Bold ones have just changed." : `The first entry is at frame ${this.rows[0]?.frame}. Move the slider.`;
    return [note, tableOf(["Key", "Since", "Value"], rows.slice(0, 10 * MOST_ROWS))];
  }

  task() {
    const rows = [...this.groups].slice(0, MOST_ROWS).flatMap(([module, tasks]) => {
      const count = countUpTo(tasks, this.frame);
      return tasks.slice(Math.max(count - 4, 0), count).reverse().map((task, at) => ({
        cells: [...(at ? [] : [element("b", module), count.toLocaleString("en")]), ...(at ? ["", ""] : []), this.timeButton(task.frame), this.chainButton(task, task.key)],
      }));
    });
    return ["Each module's latest tasks. Choose one to see what led to it.", tableOf(["Module", "So far", "Made", "Task"], rows)];
  }

  // The rows just before and after now.
  around(cellsOf) {
    const now = countUpTo(this.rows, this.frame);
    const start = Math.max(Math.min(now - MOST_ROWS / 2, this.rows.length - MOST_ROWS), 0);
    const near = this.rows.slice(start, start + MOST_ROWS);
    const span = `${(start + 1).toLocaleString("en")} to ${(start + near.length).toLocaleString("en")} of ${this.rows.length.toLocaleString("en")}.`;
    return [span, near.map((row) => ({ cells: [this.timeButton(row.frame), ...cellsOf(row)], className: row.frame > this.frame ? "later" : "" }))];
  }

  order() {
    const only = (unit) => () => ((this.part("search").value = `#${unit}`), this.narrow());
    const [span, rows] = this.around((row) => [element("button", unitWords(row), only(row.unit)), row.module, this.chainButton(row, row.value || "order")]);
    return [`${span} Choose a unit to follow it, or an order to see what led to it.`, tableOf(["Time", "Unit", "Module", "Order"], rows)];
  }

  log() {
    const [span, rows] = this.around(({ module, key, unit, value }) => [module, unit === null ? "" : `#${unit}`, key === "info" ? value : `${key}: ${value}`]);
    return [`Lines ${span}`, tableOf(["Time", "From", "Unit", "Message"], rows)];
  }

  value() {
    const isSeries = (rows) => rows.length > 1 && rows.every(({ value }) => value && Number.isFinite(Number(value)));
    this.plots ??= [...this.groups].filter(([, rows]) => isSeries(rows)).map(([key, rows]) => ({ key, rows }));
    const shown = this.plots.slice(0, MOST_PLOTS).flatMap((plot) => {
      Object.assign(plot, plot.svg ? {} : this.plot(plot.rows));
      for (const end of ["x1", "x2"]) plot.svg.lastChild.setAttribute(end, this.frame);
      const heading = element("h3", `${plot.key}: ${this.latestOf(plot.rows)?.value ?? "–"} `);
      heading.append(element("small", `from ${plot.low} to ${plot.high}`));
      return [heading, plot.svg];
    });
    const more = this.plots.length > MOST_PLOTS ? ` The first ${MOST_PLOTS} of ${this.plots.length}: search for others.` : "";
    return [shown.length ? `Its plotted values, and the numbers on its blackboard that change.${more}` : "No number changes.", ...shown];
  }

  plot(rows) {
    const [low, high] = [Math.min, Math.max].map((pick) => rows.reduce((best, row) => pick(best, Number(row.value)), Number(rows[0].value)));
    const height = ({ value }) => 95 - (90 * (value - low)) / (high - low || 1);
    const [svg, path, line] = ["svg", "path", "line"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    svg.setAttribute("viewBox", `0 0 ${this.endFrame} 100`);
    svg.setAttribute("preserveAspectRatio", "none");
    path.setAttribute("d", `M${rows[0].frame} ${height(rows[0])}${rows.map((row) => `H${row.frame}V${height(row)}`).join("")}H${this.endFrame}`);
    line.setAttribute("y2", 100);
    svg.append(path, line);
    svg.addEventListener("pointerdown", ({ offsetX }) => this.seek((offsetX / svg.clientWidth) * this.endFrame));
    return { svg, low, high };
  }

  chainButton(entry, words) {
    return entry.decision === null ? words : element("button", words, () => this.showChain(entry));
  }

  async showChain(entry) {
    if (!(await this.load("decisions"))) return;
    const { tree } = this.data;
    const chain = [];
    for (let number = entry.decision; ; number = chain[0].parent) {
      const node = tree[countUpTo(tree, number, "decision") - 1];
      if (node?.decision !== number || chain.includes(node)) break;
      chain.unshift(node);
    }
    const list = element("ol", "");
    for (const { module, frame, decision, description } of chain) {
      const step = element("li", "");
      step.append(element("b", module), " ", this.timeButton(frame), element("small", `u${decision} ${description ?? ""}`));
      list.append(step);
    }
    const what = entry.unit === null ? `task ${entry.key}` : `order to ${unitWords(entry)}`;
    const end = element("p", chain.length ? `→ ${entry.module}'s ${what}` : "The trace's tree does not have this decision.");
    this.part("chain").replaceChildren(element("h3", "What led to it"), list, end);
    this.part("chain").hidden = false;
    const { scrollTop } = this.part("rows"); // the chosen row stays in sight
    this.draw();
    this.part("rows").scrollTop = scrollTop;
  }
}

new Mind(document.getElementById("mind"));
