// Sorting, paging, narrowing and saving the tables. It needs no server, so an exported site has it too.

const valueOf = (cell) => cell.dataset.value ?? cell.textContent;
const NUMBERS = ["count", "extra", "rating", "rate", "share", "meter", "time"];
const ID_LETTERS = 8;
const isNumeric = (heading) => NUMBERS.includes(heading.className);
const collator = new Intl.Collator(undefined, { numeric: true });

function element(tag, text, onClick) {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  if (onClick) made.addEventListener("click", onClick);
  return made;
}

// A spreadsheet would run text that begins like a formula.
function csvCell(text, isNumber) {
  const safe = !isNumber && /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

class Table {
  constructor(box) {
    this.box = box;
    this.body = box.querySelector("tbody");
    this.headings = [...box.querySelectorAll("th")];
    this.all = this.rows = [...this.body.rows];
    this.size = Number(box.dataset.rows);
    this.page = 0;
    this.previous = element("button", "Previous", () => this.show(this.page - 1));
    this.next = element("button", "Next", () => this.show(this.page + 1));
    this.count = element("span", "");
    const footer = box.appendChild(element("footer", ""));
    footer.append(this.count, this.previous, this.next, element("button", "CSV", () => this.save()));
    this.headings.forEach((heading, at) => {
      if (heading.className === "markup") return;
      heading.replaceChildren(element("button", heading.textContent, () => this.sort(at)));
    });
    this.show(0);
  }

  show(page) {
    this.page = page;
    const shown = this.rows.slice(page * this.size, (page + 1) * this.size);
    for (const row of shown) row.hidden = false;
    this.body.replaceChildren(...shown);
    const [first, total] = [page * this.size, this.rows.length];
    this.previous.hidden = this.next.hidden = total <= this.size;
    this.previous.disabled = page === 0;
    this.next.disabled = first + this.size >= total;
    const span = `${first + 1}–${first + shown.length} of ${total.toLocaleString("en")}`;
    this.count.textContent = total > this.size ? span : total ? "" : "Nothing fits.";
  }

  sort(at) {
    const heading = this.headings[at];
    const numeric = isNumeric(heading);
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
    for (const other of this.headings) other.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";
    const order = (one, other) => {
      const [a, b] = [valueOf(one.cells[at]), valueOf(other.cells[at])];
      if (a === "" || b === "") return (a === "") - (b === "");
      return (numeric ? a - b : collator.compare(a, b)) * (descending ? -1 : 1);
    };
    this.all = [...this.all].sort(order);
    this.rows = [...this.rows].sort(order);
    this.show(0);
  }

  narrow(keeps) {
    this.rows = this.all.filter(keeps);
    this.show(0);
  }

  save() {
    const kept = this.headings.filter((heading) => heading.className !== "markup");
    const lines = [
      kept.map((heading) => heading.dataset.key),
      ...this.rows.map((row) => kept.map((h) => csvCell(valueOf(row.cells[h.cellIndex]), isNumeric(h)))),
    ];
    const text = "\ufeff" + lines.map((line) => line.join(",") + "\r\n").join(""); // Excel needs the mark
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: `${this.box.dataset.name}.csv` }).click();
  }
}

// In an exported site, what follows # in the address picks the games behind a number.
function followAddress(table) {
  const heading = table.box.closest("section").querySelector("h2");
  const apply = () => {
    const { only, what, ...given } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const wanted = Object.entries(given).filter(([, value]) => value);
    const starts = new Set(only?.split("."));
    const isNamed = (id) => !only || starts.has(id.slice(0, ID_LETTERS));
    table.narrow((row) => {
      const { against = {}, ...own } = JSON.parse(row.dataset.facets);
      const facets = { ...own, ...(Object.hasOwn(against, given.opponent) && against[given.opponent]) };
      const values = (name) => (name === "fault" ? (facets.fault?.split(", ") ?? []) : [facets[name]]);
      return wanted.every(([name, value]) => values(name).includes(value)) && isNamed(valueOf(row.cells[0]));
    });
    const words = wanted.map(([name, value]) => ` · ${name.replaceAll("_", " ")}: ${value}`).join("") + (what ? ` · ${what}` : "");
    heading.textContent = `${table.rows.length.toLocaleString("en")} game${table.rows.length === 1 ? "" : "s"}${words}`;
  };
  addEventListener("hashchange", apply);
  apply();
}

// A table that comes with a footer is one page of many, which the server sorts.
for (const box of document.querySelectorAll(".table:not(:has(footer))")) {
  const table = new Table(box);
  if (table.all[0].dataset.facets) followAddress(table);
  const search = box.parentElement.querySelector("[data-narrows]");
  const narrow = () => {
    const typed = search.value.trim().toLowerCase();
    table.narrow((row) => row.cells[1].textContent.toLowerCase().includes(typed));
  };
  search?.addEventListener("input", narrow);
  if (search && (search.value ||= new URLSearchParams(location.search).get("search") ?? "")) narrow();
}
