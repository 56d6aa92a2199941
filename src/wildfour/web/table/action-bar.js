// The buttons above the hand. Catch and Uno have fixed slots, so that they never shift the others.

import { getCardName } from "../art/card-names.js";
import { createCardImage } from "../art/cards.js";
import { createIcon } from "../art/icons.js";
import { createButton, h, renderIfChanged } from "../lib/dom.js";
import { guardAgainstRepeatTap } from "../lib/double-tap.js";
import { _, ngettext } from "../lib/gettext.js";

/** @import { ActionKind } from "../net/protocol.js" */
/** @import { MoveController } from "./move-controller.js" */
/** @typedef {{label: string, onClick: () => unknown, variant?: string, isPressed?: boolean,
 * isHinted?: boolean, isGuarded?: boolean, card?: string}} ActionButton */

const CARD_OWED_PROMPT_CODES = ["must_play_drawn", "continue_multiple"];

export class ActionBar {
  #slots = ["start", "middle", "end"].map((className) => h("div", { class: className }));
  element = h(
    "div",
    { class: "actions", role: "group", "aria-label": _("Your moves") },
    this.#slots,
  );

  /**
   * @param {MoveController} moves @param {ActionButton[]} fallbackActions Shown when the seat has
   * no legal move.
   */
  render(moves, fallbackActions) {
    const isRunning = !moves.session.room.paused;
    const turnActions = isRunning ? listTurnActions(moves) : [];
    const isCardOwed = CARD_OWED_PROMPT_CODES.includes(moves.view.prompt?.code ?? "");
    const middleActions = [
      turnActions,
      fallbackActions,
      isCardOwed ? [] : listInactiveAction(moves, _("Draw a card"), () => moves.drawCard()),
    ].find((actions) => actions.length);
    const actionsBySlot = [
      isRunning ? listCatchAction(moves) : [],
      middleActions ?? [],
      listUnoAction(moves),
    ];
    for (const [index, actions] of actionsBySlot.entries()) {
      renderIfChanged(this.#slots[index], actions, () => actions.map(createActionButton));
    }
  }
}

/** @param {ActionButton} action */
function createActionButton(action) {
  const { label, onClick, variant = "", isPressed, isHinted, isGuarded, card } = action;
  const content = card
    ? [
        h("span", { class: "card-stack" }, createCardImage(card)),
        // Translators: on a button, after a picture of a card. At most 9 letters.
        h("span", { class: "multiple-label" }, _("and more")),
      ]
    : [isPressed && createIcon("tick"), label];
  const element = createButton(content, onClick, {
    class: `button ${variant}`,
    "aria-label": card && label,
    "aria-pressed": isPressed,
    "aria-description": variant === "inactive" ? _("Not possible now") : null,
    "data-hinted": isHinted,
    "data-key": label,
    "data-debounce": true,
  });
  return isGuarded ? guardAgainstRepeatTap(element) : element;
}

/** @param {MoveController} moves @returns {ActionButton[]} */
function listTurnActions(moves) {
  const { game, view } = moves;
  const [firstPlay] = moves.getLegalActions("play");
  const variant = firstPlay ? "" : "primary";
  // Translators: up to four buttons share a phone's width. Use the shortest words.
  const acceptLabel = ngettext("Take {count}", "Take {count}", game.pending);
  /** @type {Record<string, ActionButton>} */
  const actionsByKind = {
    accept: { label: acceptLabel, onClick: () => moves.sendAction("accept"), variant },
    challenge: { label: _("Challenge"), onClick: () => moves.sendAction("challenge") },
    draw: { label: _("Draw a card"), onClick: () => moves.sendAction("draw"), variant },
    pass: {
      label: firstPlay ? _("Keep it") : _("Pass"),
      onClick: () => moves.sendAction("pass"),
      variant,
      isGuarded: true, // It replaces "Draw a card".
    },
    color: { label: _("Choose colour"), onClick: () => moves.chooseColor(), variant },
  };
  if (game.turn !== view.seat) {
    return firstPlay
      ? [{ label: _("Jump in!"), onClick: () => moves.jumpIn(), variant: "primary" }]
      : [];
  }
  if (view.automatic) return []; // The server makes this move after a fixed delay.
  const kindActions = /** @type {ActionKind[]} */ (Object.keys(actionsByKind))
    .filter((kind) => moves.getLegalActions(kind).length)
    .map((kind) => ({ ...actionsByKind[kind], isHinted: kind === moves.hint?.option.kind }));
  return [...kindActions, ...listContinuingActions(moves)];
}

/**
 * Returns a button for each card that another may follow. They are outside the hand, so that a tap
 * on a card always has one meaning, and an imprecise tap cannot commit the player to a second card.
 * @param {MoveController} moves @returns {ActionButton[]}
 */
function listContinuingActions(moves) {
  return moves.continuingPlays.flatMap(({ action, card }) =>
    card
      ? {
          label: _("{card} and more", { card: getCardName(card) }),
          onClick: () => moves.playContinuingCard(card),
          variant: "multiple",
          card,
          isPressed: card === moves.pendingCard || undefined,
          isHinted: action === moves.hint?.option.action,
        }
      : [],
  );
}

/** @param {MoveController} moves @returns {ActionButton[]} */
function listCatchAction(moves) {
  if (moves.findSeatWithAction("catch") === null) return [];
  const isPressed = moves.pendingKinds.has("catch") || undefined;
  return [{ label: _("Catch!"), onClick: () => moves.catchPlayer(), variant: "danger", isPressed }];
}

/** @param {MoveController} moves @returns {ActionButton[]} */
function listUnoAction(moves) {
  if (moves.game.no_calls) return [];
  const unoAction = { label: _("Uno!"), onClick: () => moves.callUno() };
  if (moves.findSeatWithAction("uno") !== null) {
    return [
      { ...unoAction, variant: "danger", isPressed: moves.pendingKinds.has("uno") || undefined },
    ];
  }
  return moves.canArmCall
    ? [{ ...unoAction, variant: "uno", isPressed: moves.isCallArmed }]
    : listInactiveAction(moves, unoAction.label, unoAction.onClick);
}

/**
 * Returns a placeholder for an unavailable action. A click shows the server's reason.
 * @param {MoveController} moves @param {string} label @param {() => unknown} onClick
 * @returns {ActionButton[]}
 */
function listInactiveAction({ game, view }, label, onClick) {
  return view.seat === null || game.result ? [] : [{ label, onClick, variant: "inactive" }];
}
