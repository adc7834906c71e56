// Forms that change things, files that are dropped, and how far an ingest has come.

const STAGES = {
  sending: "Copying the files",
  compiling: "Compiling the analysis, which is needed only once",
  reading: "Reading",
};

async function post(address, body) {
  const answer = await fetch(address, { method: "POST", body }).catch(() => null);
  const told = (await answer?.json().catch(() => null)) ?? { error: "The dashboard does not answer. Is it still running?" };
  if (told.error) throw new Error(told.error);
  return told.message;
}

function tell(beside, words, isProblem) {
  if (!beside.reply) beside.after((beside.reply = Object.assign(element("span", ""), { role: "alert" })));
  Object.assign(beside.reply, { textContent: words, className: isProblem ? "reply problem" : "reply" });
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (form.dataset.ask && !confirm(form.dataset.ask)) return;
  try {
    const message = await post(form.getAttribute("action"), new URLSearchParams(new FormData(form)));
    if ("reads" in form.dataset) followProgress();
    else if (message) tell(form, message);
    else if (form.dataset.next) location.assign(form.dataset.next);
    else location.reload();
  } catch (error) {
    tell(form, error.message, true);
  }
});

const progressCard = document.getElementById("progress");

function showProgress({ stage, done, total, words = "", problems = [], has_games }) {
  const part = (name) => progressCard.querySelector(`[data-part="${name}"]`);
  const isIdle = stage === "idle";
  progressCard.hidden = false;
  part("stage").textContent = STAGES[stage] ?? words;
  part("bar").hidden = isIdle;
  if (total) Object.assign(part("bar"), { max: total, value: done });
  else part("bar").removeAttribute("value");
  part("words").textContent = isIdle || !total ? "" : `${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  part("problems").replaceChildren(...problems.map((problem) => element("li", problem)));
  part("onward").hidden = !(isIdle && has_games);
}

// `problems` are of files that could not be sent. With none at all, the games open by themselves.
async function followProgress(problems = [], wasAsked = true) {
  const progress = await fetch("/progress").then((answer) => answer.json()).catch(() => null);
  if (!progress || (progress.stage === "idle" && !wasAsked)) return;
  const all = [...problems, ...progress.problems];
  showProgress({ ...progress, problems: all });
  if (progress.stage !== "idle") setTimeout(followProgress, 300, problems);
  else if (progress.has_games && !all.length) location.assign("/");
}

async function* filesIn(entry) {
  if (entry.isFile) return yield [entry.fullPath, await new Promise((done, fail) => entry.file(done, fail))];
  const reader = entry.createReader();
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const inner of some) yield* filesIn(inner);
  }
}

async function send(files) {
  const drop = new Date().toISOString().replace(/\D+/g, "-").slice(0, -1);
  const mostBytes = Number(document.getElementById("drop").dataset.mostBytes);
  const problems = [];
  for (const [done, [name, file]] of files.entries()) {
    showProgress({ stage: "sending", done, total: files.length, problems });
    // A browser would send all of it before it looked at the refusal.
    if (file.size > mostBytes) problems.push(`${file.name} is above the limit of ${mostBytes / 2 ** 30} GB. Give its path instead.`);
    else await post(`/write/drop?${new URLSearchParams({ drop, name })}`, file).catch((error) => problems.push(error.message));
  }
  if (problems.length === files.length) return showProgress({ stage: "idle", words: "Nothing was read.", problems });
  await post("/write/dropped", new URLSearchParams({ drop }));
  followProgress(problems);
}

if (progressCard) {
  const zone = document.getElementById("drop");
  zone.querySelector("input").addEventListener("change", ({ target }) => send([...target.files].map((file) => [file.name, file])));
  addEventListener("dragover", (event) => (event.preventDefault(), zone.classList.add("over")));
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", async (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const files = [];
    for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
      files.push(...(entry ? await Array.fromAsync(filesIn(entry)) : [[file.name, file]]));
    }
    if (files.length) send(files);
  });
  followProgress([], false);
}
