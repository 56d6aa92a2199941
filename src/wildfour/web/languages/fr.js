// Made by `make languages`.
export const plural = (/** @type {number} */ n) => Number((n > 1));
export const messages = {
};
