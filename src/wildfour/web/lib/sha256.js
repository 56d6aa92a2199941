// SHA-256 (FIPS 180-4). `crypto.subtle` is undefined over plain http, where most tables are served.

const BLOCK_SIZE = 64;
const PRIMES = listPrimes(64);
const INITIAL_STATE = PRIMES.slice(0, 8).map((prime) => getFractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => getFractionBits(Math.cbrt(prime)));

/** @param {number[]} bytes @returns {string} The digest, in lowercase hexadecimal. */
export function computeSha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_SIZE) * BLOCK_SIZE);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  let state = INITIAL_STATE;
  for (let offset = 0; offset < padded.length; offset += BLOCK_SIZE) {
    state = compressBlock(state, buildSchedule(message, offset));
  }
  return state.map((word) => word.toString(16).padStart(8, "0")).join("");
}

/** Expands the block at `offset` to 64 words. @param {DataView} message @param {number} offset */
function buildSchedule(message, offset) {
  const texts = new Uint32Array(64);
  for (let index = 0; index < 16; index++) texts[index] = message.getUint32(offset + 4 * index);
  for (let index = 16; index < 64; index++) {
    const [x, y] = [texts[index - 15], texts[index - 2]];
    const sigma0 = rotateRight(x, 7) ^ rotateRight(x, 18) ^ (x >>> 3);
    const sigma1 = rotateRight(y, 17) ^ rotateRight(y, 19) ^ (y >>> 10);
    texts[index] = texts[index - 16] + sigma0 + texts[index - 7] + sigma1;
  }
  return texts;
}

/** @param {number[]} state @param {Uint32Array} schedule @returns {number[]} The next state. */
function compressBlock(state, schedule) {
  let registers = state;
  for (const [index, word] of schedule.entries()) {
    const [a, b, c, d, e, f, g, h] = registers;
    const sum0 = rotateRight(a, 2) ^ rotateRight(a, 13) ^ rotateRight(a, 22);
    const sum1 = rotateRight(e, 6) ^ rotateRight(e, 11) ^ rotateRight(e, 25);
    const t1 = h + sum1 + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[index] + word;
    const t2 = sum0 + ((a & b) ^ (a & c) ^ (b & c));
    registers = [(t1 + t2) >>> 0, a, b, c, (d + t1) >>> 0, e, f, g];
  }
  return state.map((word, index) => (word + registers[index]) >>> 0);
}

/** @param {number} word @param {number} bitCount */
function rotateRight(word, bitCount) {
  return (word >>> bitCount) | (word << (32 - bitCount));
}

/** Returns the first 32 bits of the fractional part of `value`. @param {number} value */
function getFractionBits(value) {
  return Math.floor((value % 1) * 2 ** 32);
}

/** @param {number} count */
function listPrimes(count) {
  /** @type {number[]} */
  const primes = [];
  for (let candidate = 2; primes.length < count; candidate++) {
    if (primes.every((prime) => candidate % prime)) primes.push(candidate);
  }
  return primes;
}
