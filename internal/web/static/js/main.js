import * as api from "./api.js";
import { startBoard } from "./board.js";
import { startCurves } from "./curves.js";
import { startDebate } from "./debate.js";
import { startEditor } from "./editor.js";
import { startExchange } from "./exchange.js";
import { startFrame } from "./frame.js";
import { startPlayers } from "./game.js";
import { startHands } from "./hands.js";
import { startLayers } from "./layers.js";
import { startNewGame } from "./newgame.js";
import { complain } from "./notices.js";
import { startPerception } from "./perception.js";
import { startRoster } from "./roster.js";
import { startScoresheet } from "./scoresheet.js";
import { update } from "./state.js";
import { resume } from "./storage.js";
import { startThinking } from "./thought.js";

async function main() {
  update({ setup: await api.setup() });
  await resume();
  startFrame();
  startBoard();
  startHands();
  startLayers();
  startScoresheet();
  startDebate();
  startRoster();
  startEditor();
  startPerception();
  startCurves();
  startNewGame();
  startExchange();
  startThinking();
  startPlayers();
}

main().catch(complain);
