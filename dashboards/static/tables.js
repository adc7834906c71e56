// Sorting, paging, narrowing, fitting and saving the tables. It needs no server, so an exported site has it too.

const valueOf = (cell) => cell.dataset.value ?? cell.textContent;
const NUMBERS = ["count", "extra", "rating", "rate", "share", "meter", "time", "gap"];
const ID_LETTERS = 8;
const isNumeric = (heading) => NUMBERS.includes(heading.className);
const collator = new Intl.Collator(undefined, { numeric: true });

function element(tag, text, onClick) {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  if (onClick) made.addEventListener("click", onClick);
  return made;
}

function saveFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// A spreadsheet would run text that begins like a formula.
function csvCell(text, isNumber) {
  const safe = !isNumber && /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

// On a narrow screen the lesser columns give way, and a button brings them back.
class Fitter {
  constructor(box) {
    this.table = box.querySelector("table");
    this.scroller = this.table.parentElement;
    this.showsAll = false;
    this.button = element("button", "", () => {
      this.showsAll = !this.showsAll;
      this.fit();
    });
    this.button.className = "small columns-button";
    box.prepend(this.button);
    let width;
    new ResizeObserver(() => {
      if (width !== (width = box.clientWidth)) requestAnimationFrame(() => this.fit());
    }).observe(box);
  }

  fit() {
    const { table, scroller } = this;
    const hide = (at, hidden) => [...table.rows].forEach((row) => (row.cells[at].hidden = hidden));
    const overflows = () => scroller.scrollWidth > scroller.clientWidth;
    const headings = [...table.rows[0].cells].filter((heading) => heading.className !== "id");
    const reset = () => {
      for (const heading of headings) hide(heading.cellIndex, false);
      table.classList.remove("tight");
    };
    reset();
    const spare = ["minor", ""].flatMap((need) => headings.filter((h) => h.dataset.need === need && !h.ariaSort).reverse());
    const gone = [];
    for (const heading of spare) {
      if (!overflows()) break;
      hide(heading.cellIndex, true);
      gone.push(heading);
    }
    // A wide column may have made room for a narrow one that went before it.
    for (const heading of gone.reverse()) {
      hide(heading.cellIndex, false);
      if (overflows()) hide(heading.cellIndex, true);
    }
    const count = gone.filter((heading) => heading.hidden).length;
    table.classList.toggle("tight", overflows());
    if (this.showsAll && count) reset();
    this.button.hidden = !count;
    this.button.textContent = this.showsAll ? "Fewer columns" : `${count} more column${count === 1 ? "" : "s"}`;
    scroller.classList.toggle("overflows", overflows());
  }
}

// Its order, page and search are kept in the browser's history, so that Back finds them.
class Table {
  constructor(box, number) {
    this.box = box;
    this.key = `table ${number}`;
    this.body = box.querySelector("tbody");
    this.headings = [...box.querySelectorAll("th")];
    this.given = this.all = [...this.body.rows];
    this.keeps = () => true;
    this.size = Number(box.dataset.rows);
    this.previous = element("button", "Previous", () => this.change({ page: this.state.page - 1 }));
    this.next = element("button", "Next", () => this.change({ page: this.state.page + 1 }));
    this.count = element("span", "");
    const footer = box.appendChild(element("footer", ""));
    footer.append(this.count, this.previous, this.next, element("button", "CSV", () => this.save()));
    this.headings.forEach((heading, at) => {
      if (["markup", "id"].includes(heading.className)) return;
      const sort = () => {
        const descending = heading.ariaSort ? heading.ariaSort === "ascending" : isNumeric(heading);
        this.change({ at, descending, page: 0 });
      };
      heading.replaceChildren(element("button", heading.textContent, sort));
    });
    this.fitter = new Fitter(box);
  }

  restore() {
    this.state = { page: 0, ...history.state?.[this.key] };
    this.sort();
    this.show();
  }

  change(changes) {
    Object.assign(this.state, changes);
    if ("at" in changes) this.sort();
    this.show();
    history.replaceState({ ...history.state, [this.key]: this.state }, "");
  }

  show() {
    this.rows = this.all.filter(this.keeps);
    const lastPage = Math.max(Math.ceil(this.rows.length / this.size) - 1, 0);
    const page = (this.state.page = Math.min(this.state.page, lastPage));
    const shown = this.rows.slice(page * this.size, (page + 1) * this.size);
    for (const row of shown) row.hidden = false;
    this.body.replaceChildren(...shown);
    const [first, total] = [page * this.size, this.rows.length];
    this.previous.hidden = this.next.hidden = total <= this.size;
    this.previous.disabled = page === 0;
    this.next.disabled = first + this.size >= total;
    const span = `${first + 1}–${first + shown.length} of ${total.toLocaleString("en")}`;
    this.count.textContent = total > this.size ? span : total ? "" : "Nothing fits.";
    this.fitter.fit();
  }

  sort() {
    const { at, descending } = this.state;
    const heading = this.headings[at];
    for (const other of this.headings) other.ariaSort = null;
    this.all = this.given;
    if (!heading) return;
    heading.ariaSort = descending ? "descending" : "ascending";
    const keyOf = (cell) => {
      if ("order" in cell.dataset) return Number(cell.dataset.order);
      if (valueOf(cell) === "") return null;
      return isNumeric(heading) ? Number(valueOf(cell)) : cell.textContent;
    };
    const order = ([a], [b]) => {
      if (a === null || b === null) return (a === null) - (b === null);
      return (typeof a === "number" ? a - b : collator.compare(a, b)) * (descending ? -1 : 1);
    };
    this.all = this.given.map((row) => [keyOf(row.cells[at]), row]).sort(order).map(([, row]) => row);
  }

  save() {
    const kept = this.headings.filter((heading) => heading.className !== "markup");
    const lines = [
      kept.map((heading) => heading.dataset.key),
      ...this.rows.map((row) => kept.map((h) => csvCell(valueOf(row.cells[h.cellIndex]), isNumeric(h)))),
    ];
    const text = "\ufeff" + lines.map((line) => line.join(",") + "\r\n").join(""); // Excel needs the mark
    saveFile(`${this.box.dataset.name}.csv`, text, "text/csv");
  }
}

// In an exported site, what follows # in the address picks the games behind a number.
function followAddress(table) {
  const heading = table.box.closest("section").querySelector("h2");
  const phrases = JSON.parse(table.box.closest("[data-phrases]").dataset.phrases);
  const apply = () => {
    const { only, what, ...given } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const wanted = Object.entries(given).filter(([, value]) => value);
    const starts = new Set(only?.split("."));
    const isNamed = (id) => !only || starts.has(id.slice(0, ID_LETTERS));
    table.keeps = (row) => {
      const { against = {}, ...own } = JSON.parse(row.dataset.facets);
      const facets = { follow_up: "none", ...own, ...(Object.hasOwn(against, given.opponent) && against[given.opponent]) };
      const values = (name) => (name === "fault" ? (facets.fault?.split(", ") ?? []) : [facets[name]]);
      return wanted.every(([name, value]) => values(name).includes(value)) && isNamed(valueOf(row.cells[0]));
    };
    table.restore();
    const phrase = ([name, value]) => phrases[`${name}=${value}`] ?? String(phrases[name] ?? "{}").replace("{}", () => value);
    const words = [...wanted.map(phrase), what].filter(Boolean).map((part) => ` · ${part}`).join("");
    heading.textContent = `${table.rows.length.toLocaleString("en")} game${table.rows.length === 1 ? "" : "s"}${words}`;
  };
  addEventListener("hashchange", apply);
  apply();
}

function followSearch(table, search) {
  table.keeps = (row) => row.cells[1].textContent.toLowerCase().includes(search.value.trim().toLowerCase());
  search.value = history.state?.[table.key]?.search ?? new URLSearchParams(location.search).get("search") ?? "";
  search.addEventListener("input", () => table.change({ search: search.value, page: 0 }));
  table.restore();
}

document.querySelectorAll(".table").forEach((box, number) => {
  // A table that comes with a footer is one page of many, which the server sorts.
  if (box.querySelector("footer")) return new Fitter(box).fit();
  const table = new Table(box, number);
  const search = box.parentElement.querySelector("[data-narrows]");
  if (box.closest("[data-phrases]")) followAddress(table);
  else if (search) followSearch(table, search);
  else table.restore();
});
