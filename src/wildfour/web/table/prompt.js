// The status line. The server supplies the prompt for a decision, and this module the texts that
// depend on client state.

import { COLOR_NAMES, getCardName } from "../art/card-names.js";
import { formatList, isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { preferences } from "../lib/storage.js";

/** @import { LegalAction } from "../net/protocol.js" */
/** @import { MoveController } from "./move-controller.js" */

const ORDINARY_PLAY_CODES = ["play", "play_or_draw", "must_play_drawn", "continue_multiple"];

/**
 * @param {MoveController} moves @param {boolean} isMoveHeld Whether the server is delaying this
 * seat's move.
 */
export function getPrompt(moves, isMoveHeld) {
  const { game, view, session } = moves;
  if (game.result) return describeWinner(moves);
  if (session.room.paused) return _("The game is paused");
  if (game.uncalled !== null && moves.pendingKinds.has("uno")) return _("Calling Uno…");
  if (game.uncalled !== null && game.uncalled === view.seat) return _("Quick, tap Uno!");
  if (isMoveHeld) return describeHeldMove(moves);
  return game.turn === view.seat ? getInTurnPrompt(moves) : getOutOfTurnPrompt(moves);
}

/** Returns the line that replaces the latest event, or null. @param {MoveController} moves */
export function getTip(moves) {
  const { game, view } = moves;
  if (game.turn !== view.seat || moves.pendingKinds.size) return null;
  if (moves.hint) return moves.hint.text;
  if (moves.isAwaitingHint) return _("Working out the chances…");
  const tips = [
    moves.getLegalActions("catch").length && describeMissedCall(moves),
    view.challenge_tip,
  ];
  return tips.filter(Boolean).join(" ") || getMultipleTip(moves) || getCallTip(moves);
}

/**
 * Explains the buttons of the continuing plays: during a sequence, and before this browser's first.
 * @param {MoveController} moves
 */
function getMultipleTip(moves) {
  if (!moves.continuingPlays.length || moves.isCallArmed) return null;
  if (moves.view.prompt?.code === "continue_multiple")
    return _("Use a button to go on, or a card in your hand to finish.");
  const isTipNeeded = !preferences.hasPlayedMultiple && !getCallTip(moves);
  return isTipNeeded ? _("To play several, start with a button below.") : null;
}

/** Describes the effect of arming the call before a play. @param {MoveController} moves */
export function describeArmedCall(moves) {
  return isCallAlwaysNeeded(moves)
    ? _("You will call Uno as you play.")
    : _("You will call Uno if your play leaves you one card.");
}

/** Returns the announcement of the Catch button, or null. @param {MoveController} moves */
export function describeCatch(moves) {
  if (moves.findSeatWithAction("catch") === null || moves.session.room.paused) return null;
  return _("You can catch {name}.", { name: getUncalledName(moves) });
}

/**
 * Under seven-zero, only some plays may need a call, at any hand size.
 * @param {MoveController} moves
 */
function getCallTip(moves) {
  if (moves.isCallArmed) return describeArmedCall(moves);
  const plays = moves.getLegalActions("play").filter((legalAction) => legalAction.needs_call);
  if (!plays.length || isCallAlwaysNeeded(moves)) return null;
  return _("Playing {cards} can leave you one card: tap Uno first.", { cards: formatCards(plays) });
}

/** @param {MoveController} moves */
function isCallAlwaysNeeded(moves) {
  const plays = moves.getLegalActions("play");
  return plays.length > 0 && plays.every((legalAction) => legalAction.needs_call);
}

/**
 * Returns the cards of `legalActions` as alternatives, or "" if there are none.
 * @param {LegalAction[]} legalActions
 */
function formatCards(legalActions) {
  const names = new Set(legalActions.flatMap(({ card }) => (card ? [getCardName(card)] : [])));
  return formatList([...names], "disjunction");
}

/**
 * Names the winner of the round, or of the match.
 * @param {Pick<MoveController, "game" | "session">} moves
 */
export function describeWinner({ game, session }) {
  if (!game.result) return "";
  const { winners, match_winners, match_winner } = game.result;
  const players = (match_winners ?? winners).map((seat) => session.room.seats[seat]);
  const isReaderWinner =
    session.localSeatedPlayers.length === 1 && players.some((player) => session.isLocal(player));
  const isRound = match_winner === null;
  const name = formatList(players.map((player) => isolateName(player.name)));
  if (players.length > 1) {
    const isTie = players.length > (game.teams?.[0].length ?? 1);
    if (isTie && game.result.match_text) return game.result.match_text;
    if (isReaderWinner)
      return isRound ? _("Your team wins the round!") : _("Your team wins the match!");
    return isRound
      ? _("{names} win the round!", { names: name })
      : _("{names} win the match!", { names: name });
  }
  if (isReaderWinner) return isRound ? _("You win the round!") : _("You win the match!");
  return isRound
    ? _("{name} wins the round!", { name })
    : _("{name} wins the match!", { name });
}

/**
 * Describes the top card, the colour and the playable cards for a screen reader.
 * @param {MoveController} moves
 */
export function describePosition({ game, view, continuingPlays }) {
  const cards = formatCards(view.legal);
  const continuingCards = formatCards(continuingPlays);
  const chosenColor = game.top[0] === "W" && game.color;
  return [
    _("{card} is on top.", { card: getCardName(game.top) }),
    chosenColor && _("Colour: {color}.", { color: COLOR_NAMES[chosenColor] }),
    cards && _("You can play {cards}.", { cards }),
    continuingCards && _("Another card can follow {cards}.", { cards: continuingCards }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {MoveController} moves */
function describeMissedCall(moves) {
  return _("No Uno from {name}!", { name: getUncalledName(moves) });
}

/** @param {MoveController} moves */
function describeHeldMove(moves) {
  if (moves.game.uncalled === null) return _("One moment…");
  const name = getUncalledName(moves);
  return moves.pendingKinds.has("catch")
    ? _("{name} has a second to call…", { name })
    : _("A moment for anyone to catch {name}…", { name });
}

/** Returns the name of the player who has not called Uno. @param {MoveController} moves */
function getUncalledName({ game, session }) {
  return isolateName(session.room.seats[game.uncalled ?? 0].name);
}

/** @param {MoveController} moves */
function getOutOfTurnPrompt(moves) {
  const { game, session } = moves;
  const player = session.room.seats[game.turn];
  const name = isolateName(player.name);
  if (game.uncalled !== null) return describeMissedCall(moves);
  if (moves.view.prompt) return moves.view.prompt.text;
  if (player.away && !player.stand_in) return _("Waiting for {name}", { name });
  return _("{name}’s turn", { name });
}

/**
 * Returns the server's prompt, unless the player must arm the call first.
 * @param {MoveController} moves
 */
function getInTurnPrompt(moves) {
  const { prompt } = moves.view;
  const isOrdinaryPlay = ORDINARY_PLAY_CODES.includes(prompt?.code ?? "");
  if (isOrdinaryPlay && isCallAlwaysNeeded(moves) && !moves.isCallArmed) {
    return _("Your turn: tap Uno, then play");
  }
  return prompt?.text ?? "";
}
