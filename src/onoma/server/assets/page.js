// The server's page. The server draws both views; this sends the input and shows the answers.

let latest = null;
let withoutPlaces = [];

function say(message, isProblem = false) {
  Object.assign(byId("status"), { textContent: message, className: isProblem ? "warning" : "faint" });
}

/** Run an action, and show why if it fails. */
const attempt = (action) => action().catch((error) => say(error.message, true));

async function call(path, options = {}) {
  const token = byId("token").value;
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { ...options, headers });
  if (response.ok) return response;
  if (response.status === 401) {
    byId("token-field").hidden = false;
    throw new Error("Enter this server's token.");
  }
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}.`);
}

function ask({ text, file, model }, task, format) {
  const query = new URLSearchParams({ format, ...(model && { model }) });
  if (!file) {
    const headers = { "Content-Type": "application/json" };
    return call(`${task}?${query}`, { method: "POST", headers, body: JSON.stringify({ id: "text", text }) });
  }
  const body = new FormData();
  body.append("file", file);
  return call(`${task}/pdf?${query}`, { method: "POST", body });
}

async function show(input) {
  const own = (latest = { ...input, model: byId("model").value });
  byId("result").hidden = true;
  say(`Reading ${input.file?.name ?? "the text"}…`);
  const view = async (task, format) => (await ask(own, task, format)).text();
  const mapped = !withoutPlaces.includes(own.model);
  const [entities, report] = await Promise.all([view("tag", "highlight"), mapped ? view("places", "html") : ""]);
  if (own !== latest) return;
  byId("result").hidden = false;
  byId("places").hidden = !mapped;
  byId("entities").srcdoc = `${entities}<style>h1, h2 { display: none } body { margin: 0; max-width: none } section { border: 0 }</style>`;
  byId("report").srcdoc = report;
  say(input.file?.name ?? "");
}

async function download({ task, format }) {
  const href = URL.createObjectURL(await (await ask(latest, task, format)).blob());
  element("a", { href, download: `${task === "tag" ? "entities" : "places"}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function listModels() {
  const { models, without_places } = await (await call("models")).json();
  withoutPlaces = without_places;
  byId("model").replaceChildren(...models.map((name) => new Option(name)));
  if (!latest) say("");
}

async function listRoutes() {
  const { paths } = await (await call("openapi.json")).json();
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { summary }] of Object.entries(methods)) {
      const route = element("code", {}, `${method.toUpperCase()} ${path}`);
      byId("routes").append(element("tr", {}, element("td", {}, route), element("td", {}, summary)));
    }
  }
}

const showFile = (file) => file && attempt(() => show({ file }));

byId("ask").onsubmit = (event) => {
  event.preventDefault();
  const text = byId("text").value;
  if (text.trim()) attempt(() => show({ text }));
  else say("Paste a text or choose a PDF first.", true);
};
byId("file").onchange = ({ target }) => {
  showFile(target.files[0]);
  target.value = "";
};
byId("model").onchange = () => latest && attempt(() => show(latest));
byId("token").onchange = () => attempt(listModels);
for (const button of document.querySelectorAll("[data-format]")) {
  button.onclick = () => attempt(() => download(button.dataset));
}
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") showFile(event.dataTransfer.files[0]);
  });
}
byId("example").textContent = `curl ${new URL("tag", location)} --json '{"text": "She flew from Oslo to Peru."}'`;
attempt(listModels);
attempt(listRoutes);
