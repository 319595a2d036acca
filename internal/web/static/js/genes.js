// The genes of one scope as sliders and menus. A scope is the team, a kind of piece or one piece.

import { html } from "./dom.js";
import { state } from "./state.js";
import { capital, figure } from "./words.js";

/** @typedef {{ group: "kinds" | "pieces", name: string } | null} Scope null is the team */
/** @typedef {(change: (edits: Edits) => Edits) => void} Edit */

/** @param {Edits | undefined} source @param {Scope} scope */
const genesAt = (source, scope) => (scope ? source?.[scope.group]?.[scope.name] : source?.genes);

/** A scope and those that it overrides, the widest first. @param {Scope} scope @returns {Scope[]} */
function lineage(scope) {
  const kind = state.setup.pieces.find(({ name }) => scope?.group === "pieces" && name === scope.name)?.kind;
  return kind ? [null, { group: "kinds", name: kind }, scope] : [null, scope];
}

/** @param {Genome} genome @param {Scope} scope @param {Gene} gene */
function valueAt(genome, scope, gene) {
  const sources = lineage(scope).flatMap((s) => [genesAt(genome, s), genesAt(state.drafts[genome.id], s)]);
  return sources.reduce((value, genes) => genes?.[gene.name] ?? value, gene.default);
}

/** Whether some piece of a scope has a value of its own, which outranks the scope's. @param {Genome} genome @param {Scope} scope @param {Gene} gene */
function outranked(genome, scope, gene) {
  if (scope?.group === "pieces") return false;
  const pieces = state.setup.pieces.filter(({ kind }) => !scope || kind === scope.name);
  return [genome, state.drafts[genome.id]].some((source) =>
    pieces.some(
      ({ name, kind }) =>
        gene.name in (source?.pieces?.[name] ?? {}) || (!scope && gene.name in (source?.kinds?.[kind] ?? {})),
    ),
  );
}

/** @param {Gene} gene @param {number} value @param {(value: number) => void} set */
function control(gene, value, set) {
  const id = `gene-${gene.name}`;
  if (gene.choices?.join() === "false,true") {
    const tick = html("input", { id, type: "checkbox" });
    tick.addEventListener("change", () => set(Number(tick.checked)));
    tick.checked = value === 1;
    return [tick];
  }
  if (gene.choices) {
    const options = gene.choices.map((choice, i) => html("option", { value: i }, choice));
    const menu = html("select", { id }, ...options);
    menu.addEventListener("change", () => set(Number(menu.value)));
    menu.value = String(value);
    return [menu];
  }
  const range = { min: gene.min, max: gene.max };
  const step = gene.whole ? 1 : 10 ** Math.floor(Math.log10((gene.max - gene.min) / 100));
  const slider = html("input", { id, type: "range", ...range, step, value });
  const box = html("input", { type: "number", ...range, step: gene.whole ? 1 : "any", value, "aria-label": gene.name });
  slider.addEventListener("input", () => {
    box.value = slider.value;
    set(slider.valueAsNumber);
  });
  box.addEventListener("input", () => {
    if (box.value === "" || !box.validity.valid) return;
    slider.value = box.value;
    set(box.valueAsNumber);
  });
  box.addEventListener("change", () => box.reportValidity());
  box.title = `From ${figure(gene.min)} to ${figure(gene.max)}`;
  return [slider, box];
}

/** @param {Gene} gene @param {number} value @param {boolean} changed @param {(value: number) => void} set */
function row(gene, value, changed, set) {
  const element = html(
    "div",
    { class: changed ? "gene changed" : "gene" },
    html("label", { for: `gene-${gene.name}` }, capital(gene.name.replaceAll("_", " "))),
    ...control(gene, value, (next) => {
      element.classList.add("changed");
      set(next);
    }),
    html("small", {}, capital(gene.help)),
  );
  return element;
}

/** The genes that belong to no piece. @param {Genome} genome @param {Edit} edit */
function teamRows(genome, edit) {
  const draft = state.drafts[genome.id] ?? {};
  const now = { ...genome, ...draft };
  const whole = { min: 0, max: 1, default: 0, whole: true };
  const ways = ["highest", "proportional"];
  return [
    row(
      { ...whole, name: "arbitration", help: "play the highest bid, or draw among those near it", choices: ways },
      Number(now.arbitration === ways[1]),
      "arbitration" in draft,
      (value) => edit((edits) => ({ ...edits, arbitration: ways[value] })),
    ),
    row(
      {
        ...whole,
        name: "spread",
        help: "how near the highest a bid must be to enter that draw",
        min: 1,
        max: Math.max(1000, genome.spread ?? 0),
      },
      now.spread || 100,
      "spread" in draft,
      (spread) => edit((edits) => ({ ...edits, spread })),
    ),
    row(
      { ...whole, name: "silent", help: "no piece signals or votes", choices: ["false", "true"] },
      Number(now.silent),
      "silent" in draft,
      (value) => edit((edits) => ({ ...edits, silent: value === 1 })),
    ),
  ];
}

/** @param {Genome} genome @param {Scope} scope @param {Edit} edit */
export function geneRows(genome, scope, edit) {
  const rows = genome.schema.map((gene) => {
    const help =
      gene.help + (outranked(genome, scope, gene) ? ". Some pieces have a value of their own, and keep it" : "");
    const changed = gene.name in (genesAt(state.drafts[genome.id], scope) ?? {});
    return row({ ...gene, help }, valueAt(genome, scope, gene), changed, (value) =>
      edit((edits) => {
        const genes = { ...genesAt(edits, scope), [gene.name]: value };
        return scope
          ? { ...edits, [scope.group]: { ...edits[scope.group], [scope.name]: genes } }
          : { ...edits, genes };
      }),
    );
  });
  return scope ? rows : [...rows, ...teamRows(genome, edit)];
}
