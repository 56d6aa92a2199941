import { createIcon } from "../art/icons.js";
import { createButton } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";

/**
 * Returns the buttons that swap `seat` with the previous and the next seat.
 * @param {{id: number, name: string}[]} seats @param {number} seat
 * @param {(order: number[]) => void} onReorder Receives the players' ids in the new order.
 */
export function createMoveButtons(seats, seat, onReorder) {
  const { id, name } = seats[seat];
  return [-1, 1].map((offset) => {
    const neighbor = seats[seat + offset];
    const swapSeats = () => {
      const order = seats.map((player) => player.id);
      [order[seat], order[seat + offset]] = [neighbor.id, id];
      onReorder(order);
    };
    const icon = createIcon(offset < 0 ? "back" : "forward");
    return createButton(icon, () => neighbor && swapSeats(), {
      class: "icon-button",
      "aria-label": offset < 0 ? _("Move {name} up", { name }) : _("Move {name} down", { name }),
      "aria-disabled": !neighbor, // A `disabled` button would lose the focus.
      "data-key": `move ${id} ${offset}`,
    });
  });
}
