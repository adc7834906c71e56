// The Battle page's form. Its buttons write the armies' text, and the server answers as for a plain form.

const SETTLING_MS = 250; // several taps make one question
const TYPING_MS = 900;

// As `parse_army` reads it. A tank that is not called unsieged would bring Siege Mode with it.
function armyText(army) {
  const groups = [...army.querySelectorAll("[data-unit]")].map((row) => {
    const count = Math.max(Math.round(row.querySelector("[type=number]").value), 0);
    const sieged = row.querySelector("[data-sieged]");
    const name = sieged ? `${sieged.checked ? "sieged" : "unsieged"} Tank` : row.dataset.unit;
    const levels = ["weapons", "armour", "shields"].map((what) => `+${row.querySelector(`[data-level=${what}]`)?.value ?? 0}`);
    return count && `${count} ${name} ${levels.join("/")}`.replace(/([ /]\+0)+$/, "");
  });
  const added = [...army.querySelectorAll("[data-added]")].map((mark) => `1 ${mark.dataset.added}`);
  const units = [...groups, ...added].filter(Boolean);
  const research = [...army.querySelectorAll("[data-research]:checked")].map((box) => box.dataset.research);
  return units.length ? [...units, ...research].join(", ") : "";
}

async function fetched(address) {
  const answer = await fetch(address).catch(() => null);
  if (!answer) throw new Error("The dashboard does not answer. Is it still running?");
  if (answer.ok) return answer;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  throw new Error(page.querySelector(".lead")?.textContent ?? answer.statusText);
}

class BattlePage {
  constructor(root) {
    Object.assign(this, { root, form: root.querySelector("form"), changes: 0, isEvolving: false });
    this.player = new BattlePlayer(root.querySelector("#trial"));
    root.dataset.scripted = "";
    this.listen();
    this.fetchTrials();
  }

  listen() {
    const { root, form } = this;
    form.addEventListener("submit", (event) => {
      if (event.submitter?.name) return; // a swap is a new page
      event.preventDefault();
      this.askIn(0);
    });
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || !event.target.matches("textarea")) return;
      event.preventDefault();
      form.requestSubmit();
    });
    form.addEventListener("click", ({ target }) => {
      if (!target.dataset.step) return;
      const count = target.parentElement.querySelector("input");
      count.value = Math.min(Math.max(Number(count.value) + Number(target.dataset.step), 0), count.max);
      this.rewrite(target);
    });
    form.addEventListener("change", ({ target }) => target.matches("textarea") || this.rewrite(target));
    form.addEventListener("input", ({ target }) => {
      if (!target.matches("textarea")) return;
      target.parentElement.querySelector(".buttons").inert = true; // they would write over what was typed
      this.askIn(TYPING_MS);
    });
    new IntersectionObserver((sights) => root.toggleAttribute("data-editing", sights.at(-1).isIntersecting), {
      rootMargin: "-70% 0px 0px",
    }).observe(form);
  }

  rewrite(changed) {
    const army = changed.closest("[data-army]");
    if (changed.matches("[data-add]") && changed.value) {
      const mark = element("span", "");
      mark.dataset.added = changed.value; // it stands for the row until the server's comes
      changed.after(mark);
      changed.value = "";
    }
    if (changed.dataset.research === "Siege Mode" && !changed.checked) {
      for (const box of army.querySelectorAll("[data-sieged]")) box.checked = false;
    }
    army.querySelector("textarea").value = armyText(army);
    this.askIn(SETTLING_MS);
  }

  askIn(ms) {
    const change = ++this.changes;
    this.root.classList.add("stale");
    setTimeout(() => change === this.changes && this.ask(change).catch((error) => this.report(error)), ms);
  }

  async ask(change) {
    const address = `?${new URLSearchParams(new FormData(this.form))}`;
    const text = await (await fetched(address)).text();
    if (change !== this.changes) return;
    const page = new DOMParser().parseFromString(text, "text/html");
    // With both armies emptied, a real fight's page has the estimates again.
    for (const box of this.form.querySelectorAll("textarea")) {
      if (!box.value && box !== document.activeElement) box.value = page.getElementById(box.id).value;
    }
    const focused = document.activeElement.id;
    for (const region of this.root.querySelectorAll("[data-region]")) {
      const fresh = page.querySelector(`[data-region="${region.dataset.region}"]`);
      for (const fallback of fresh?.querySelectorAll("noscript") ?? []) fallback.remove();
      if (fresh && !this.isUpToDate(region, fresh)) region.replaceWith(fresh);
      region.inert = false;
    }
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    history.replaceState(history.state, "", address);
    this.root.classList.remove("stale");
    this.report(null);
    this.fetchTrials();
  }

  // Buttons that already say the same are kept: one may be under a finger, or have its menu open.
  isUpToDate(region, fresh) {
    const ids = (one) => [...one.querySelectorAll("[id]")].map(({ id }) => id).join();
    return region.matches(".buttons") && ids(region) === ids(fresh) && armyText(region) === armyText(fresh);
  }

  card(control) {
    return this.root.querySelector(`[data-control="${control}"][data-address]`);
  }

  // In turn, so that evolution does not hold up the plain playback.
  async fetchTrials() {
    const card = this.card("script");
    this.player.forget(Boolean(card));
    if (!card) return;
    try {
      if (card.querySelector(".waiting")) await this.fetchTrial(card, "&only=result");
      if (!card.isConnected) return;
      this.glanceAt(card);
      await this.fetchTrial(card);
    } catch (error) {
      this.report(error);
    }
    if (card.isConnected && this.player.trials.script) this.evolve();
  }

  // One at a time, since the server cannot be called off. Then the latest armies get their turn.
  async evolve() {
    const card = this.card("evolution");
    if (this.isEvolving || !card || "asked" in card.dataset) return;
    [this.isEvolving, card.dataset.asked] = [true, ""];
    await this.fetchTrial(card).catch((error) => (card.querySelector("[data-result]").textContent = error.message));
    this.isEvolving = false;
    if (this.player.trials.script) this.evolve();
  }

  async fetchTrial(card, option = "") {
    const { result, trial } = await (await fetched(card.dataset.address + option)).json();
    const data = trial && (await unpacked(trial));
    if (!card.isConnected) return;
    card.querySelector("[data-result]").innerHTML = result;
    this.glanceAt(card);
    if (data) this.player.add(card.dataset.control, new Trial(data));
  }

  glanceAt(card) {
    const figure = this.root.querySelector(`[data-glance="${card.dataset.control}"]`);
    figure.textContent = card.querySelector(".chance b").textContent;
    figure.parentElement.hidden = false;
  }

  report(error) {
    Object.assign(this.root.querySelector("#trouble"), { hidden: !error, textContent: error?.message ?? "" });
  }
}

new BattlePage(document.getElementById("battle"));
