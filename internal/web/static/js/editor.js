// The genome editor. Edits are kept apart from the genome, and only they travel to the server.

import * as api from "./api.js";
import { bidRows } from "./debate.js";
import { button, download, fill, html, onFile, select } from "./dom.js";
import { begin, usualStart } from "./game.js";
import { geneRows } from "./genes.js";
import { complain, dismiss } from "./notices.js";
import { fillPlayerMenu, human, isHuman, mindFor } from "./seats.js";
import { position, state, update, watch } from "./state.js";
import { capital, kindNames, pieceName, signed } from "./words.js";

const bidsShown = 4;
const scopes = select("scope");

/** @type {Genome | undefined} */
let genome;
let wanted = "";

/** @returns {import("./genes.js").Scope} */
function scope() {
  const [group, name] = scopes.value.split(":");
  return group === "kinds" || group === "pieces" ? { group, name } : null;
}

/** @param {string} id */
async function open(id) {
  wanted = id;
  const opened = await api.genome(id);
  if (wanted !== id) return;
  genome = opened;
  fillPlayerMenu("draft-of", id, {});
  showGenes();
  update({ lens: { player: id, edited: true } });
}

function showGenes() {
  if (!genome) return;
  const { id } = genome;
  /** @type {import("./genes.js").Edit} */
  const edit = (change) =>
    update({
      drafts: { ...state.drafts, [id]: change(state.drafts[id] ?? {}) },
      lens: { player: id, edited: true },
      pickedBid: null,
    });
  fill("genes", ...geneRows(genome, scope(), edit));
}

/** The best bids, and the best of the pieces being edited, with what the edits did to each. */
function showBids() {
  const { thought } = state;
  button("reset-draft").disabled = !(wanted in state.drafts);
  if (!thought || state.tab !== "genome") return;
  const edited = scope();
  const all = thought.trace.bids;
  const own = all.find((bid) => edited?.name === (edited?.group === "kinds" ? bid.kind : bid.piece));
  const bids = all.slice(0, bidsShown);
  if (own && !bids.includes(own)) bids[bidsShown - 1] = own;
  /** @param {Bid} bid */
  const change = (bid) => {
    const by = bid.bid - (thought.unedited?.trace.bids.find(({ move }) => move === bid.move) ?? bid).bid;
    return by !== 0 && html("span", { class: by > 0 ? "for" : "against" }, `${signed(by)} by your edits`);
  };
  const title = html(
    "div",
    { class: "heading" },
    html("h3", {}, `${capital(thought.trace.side)}’s bids with these genes`),
  );
  fill("draft-bids", title, ...bidRows(thought, bids, change));
}

function fillScopes() {
  const option = (/** @type {string} */ value, /** @type {string} */ text) => html("option", { value }, text);
  const pieces = state.setup.pieces.map(({ name }) => option(`pieces:${name}`, `The ${pieceName(name)}`));
  fill(
    "scope",
    option("team", "The whole team"),
    html("optgroup", { label: "One piece" }, ...pieces),
    html(
      "optgroup",
      { label: "A kind of piece" },
      ...kindNames.map((kind) => option(`kinds:${kind}`, `Every ${kind}`)),
    ),
  );
}

/** @param {File} file */
async function upload(file) {
  const { id } = await api.readGenome(file);
  dismiss();
  update({ setup: await api.setup() });
  await open(id);
}

async function save() {
  const { name, yaml } = await api.writeGenome({ player: wanted, edits: state.drafts[wanted] });
  download(`${name}.yaml`, yaml);
}

function face() {
  const [user, draft] = [{ player: human }, { player: wanted, edited: true }];
  const asBlack = isHuman(state.seats.black) && !isHuman(state.seats.white);
  return begin(usualStart, asBlack ? { white: draft, black: user } : { white: user, black: draft }, { tab: "debate" });
}

function reset() {
  const { [wanted]: _, ...drafts } = state.drafts;
  update({ drafts });
  showGenes();
}

function enterOrLeave() {
  if (state.tab === "genome") open(mindFor(state.thought?.trace.side ?? position().turn).player).catch(complain);
  else if (wanted && state.lens?.edited && !(state.lens.player in state.drafts)) update({ lens: null });
}

export function startEditor() {
  fillScopes();
  select("draft-of").addEventListener("change", () => open(select("draft-of").value).catch(complain));
  scopes.addEventListener("change", () => {
    showGenes();
    showBids();
    update({ pickedPiece: scope()?.group === "pieces" ? (scope()?.name ?? null) : null });
  });
  onFile("genome-file", (file) => upload(file).catch(complain));
  button("download-genome").addEventListener("click", () => save().catch(complain));
  button("face-draft").addEventListener("click", () => face().catch(complain));
  button("reset-draft").addEventListener("click", reset);
  watch(() => [state.tab], enterOrLeave);
  watch(
    () => [state.pickedPiece],
    () => {
      if (!state.pickedPiece || scopes.value === `pieces:${state.pickedPiece}`) return;
      scopes.value = `pieces:${state.pickedPiece}`;
      showGenes();
    },
  );
  watch(() => [state.thought, state.tab, state.pickedBid, state.pickedPiece, state.drafts, state.lens], showBids);
}
