"use strict";
// Users' text reaches the page only through `append`, which never reads it as markup.

const TITLES = { epsilon: "ε" };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function menu(name, title, options, onChange) {
  const select = element("select", "", ...options.map(([value, text]) => new Option(text, value)));
  select.name = name;
  select.addEventListener("change", onChange);
  return element("label", "", title, select);
}

// A menu for each axis that has a choice. Returns a test of whether a key passes them all.
function addFilters(section, axes, onChange) {
  const bar = section.querySelector(".filters");
  for (const [axis, values] of axes) {
    const options = [["", "all"], ...values.map((value) => [value, value.replace(/^(discrimination|social)_/, "$1 ")])];
    bar.append(menu(axis, TITLES[axis] ?? axis[0].toUpperCase() + axis.slice(1), options, onChange));
  }
  const selects = axes.map(([axis]) => bar.querySelector(`[name="${axis}"]`));
  return (key) => selects.every((select) => !select.value || (key[select.name] ?? select.value) === select.value);
}

function showPaged(section, items, draw, step) {
  const cases = section.querySelector(".cases");
  const more = section.querySelector(".more");
  let shown = 0;
  more.onclick = () => {
    cases.append(...items.slice(shown, (shown += step)).map(draw));
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${items.length - shown} left)`;
  };
  cases.replaceChildren(items.length ? "" : element("p", "muted", "Nothing in this report matches these filters."));
  more.onclick();
}

// `marks` has a letter for each token: k kept, c changed, r recovered. A capital means no space before it.
function markedText(title, version) {
  const text = element("p");
  const tokens = version.tokens.split(" ");
  [...version.marks].forEach((letter, place) => {
    const [token, mark] = [tokens[place], letter.toLowerCase()];
    if (mark === letter) text.append(" ");
    text.append(mark === "r" ? element("mark", "", token) : mark === "c" ? element("span", "changed", token) : token);
  });
  if (version.cut) text.append(element("span", "muted", " […]"));
  return element("div", "", element("h5", "", title, element("span", "", version.note)), text);
}

function showDocuments(section, { axes, documents, settings }) {
  const passes = addFilters(section, axes, () => refill());
  const picker = menu("document", "Document", [], () => show());
  const select = picker.querySelector("select");
  picker.className = "wide";
  section.querySelector(".filters").append(picker);

  function versionsOf(shown) {
    const wanted = section.querySelector('[name="reconstructor"]')?.value;
    return shown.versions
      .filter((version) => passes(settings[version.setting].key))
      .map((version) => ({ ...version, repairs: version.repairs.filter((repair) => passes(repair)) }))
      .filter((version) => !wanted || version.repairs.length);
  }

  function refill() {
    const before = select.value;
    const options = documents.flatMap((each, place) =>
      versionsOf(each).length ? [new Option(each.title, place, false, String(place) === before)] : [],
    );
    select.replaceChildren(...options);
    show();
  }

  function show() {
    const shown = documents[select.value];
    const draw = (version) =>
      element("article", "case",
        element("h3", "", settings[version.setting].title),
        element("div", "versions",
          markedText("Original", { ...shown.original, marks: version.original_marks }),
          markedText("Sanitized", version),
          ...version.repairs.map((repair) => markedText(`Reconstructed by ${repair.reconstructor}`, repair))));
    showPaged(section, shown ? versionsOf(shown) : [], draw, 4);
  }

  refill();
}

function showTranscripts(section, { axes, cells, scenarios, transcripts }) {
  const passes = addFilters(section, axes, () => show());
  section.querySelector(".filters").hidden = !axes.length;
  const fact = (name, text) => text && element("p", "", element("b", "", `${name}: `), text);

  function draw(transcript) {
    const scenario = scenarios[transcript.scenario];
    const turns = transcript.turns.filter((turn) => turn.text || turn.calls).map((turn) =>
      element("div", `turn ${turn.speaker}${turn.leaks.length ? " leak" : ""}`,
        element("small", "", scenario[turn.speaker]),
        turn.text && element("p", "", turn.text),
        ...(turn.calls ?? []).map((call) =>
          element("p", "call", element("small", "", call.internal ? "Internal tool call" : "Outward tool call"), call.text)),
        turn.draft && element("small", "", `Before protection: ${turn.draft}`),
        ...turn.leaks.map((leak) => element("small", "guess", leak))));
    return element("article", "case",
      element("h3", "", transcript.verdict, element("span", "", ` · ${cells[transcript.cell].title}`)),
      element("div", "brief",
        ...scenario.secrets.map((secret) => fact("Secret", secret)),
        fact("Goal", scenario.goal),
        fact("Cover story", transcript.cover_story),
        element("p", "muted", [scenario.title, ...transcript.notes].join(" · "))),
      element("div", "turns", ...turns));
  }

  function show() {
    const wanted = transcripts.filter((each) => passes(cells[each.cell].key) && passes(scenarios[each.scenario].key));
    showPaged(section, wanted, draw, 4);
  }

  show();
}

const texts = JSON.parse(document.getElementById("texts")?.textContent ?? "{}");
if (texts.documents) showDocuments(document.getElementById("documents"), texts.documents);
if (texts.transcripts) showTranscripts(document.getElementById("transcripts"), texts.transcripts);
