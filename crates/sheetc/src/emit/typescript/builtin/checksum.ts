// xxHash32 with the seed 0, which is a pack's checksum.

const PRIME_1 = 0x9e3779b1;
const PRIME_2 = 0x85ebca77;
const PRIME_3 = 0xc2b2ae3d;
const PRIME_4 = 0x27d4eb2f;
const PRIME_5 = 0x165667b1;
/** xxHash32 takes four words at a time, each into an accumulator of its own. */
const STRIPE_LENGTH = 16;

export function xxhash32(view: DataView): number {
  const length = view.byteLength;
  let at = length - (length % STRIPE_LENGTH);
  let hash = (at === 0 ? PRIME_5 : hashStripes(view, at)) + length;
  for (; at + 4 <= length; at += 4) {
    hash += Math.imul(view.getUint32(at, true), PRIME_3);
    hash = Math.imul(rotateLeft(hash, 17), PRIME_4);
  }
  for (; at < length; at++) {
    hash += Math.imul(view.getUint8(at), PRIME_5);
    hash = Math.imul(rotateLeft(hash, 11), PRIME_1);
  }
  hash = Math.imul(hash ^ (hash >>> 15), PRIME_2);
  hash = Math.imul(hash ^ (hash >>> 13), PRIME_3);
  return (hash ^ (hash >>> 16)) >>> 0;
}

function hashStripes(view: DataView, end: number): number {
  let first = (PRIME_1 + PRIME_2) | 0;
  let second = PRIME_2 | 0;
  let third = 0;
  let fourth = -PRIME_1 | 0;
  for (let at = 0; at < end; at += STRIPE_LENGTH) {
    first = round(first, view.getInt32(at, true));
    second = round(second, view.getInt32(at + 4, true));
    third = round(third, view.getInt32(at + 8, true));
    fourth = round(fourth, view.getInt32(at + 12, true));
  }
  return rotateLeft(first, 1) + rotateLeft(second, 7) + rotateLeft(third, 12) + rotateLeft(fourth, 18);
}

function round(accumulator: number, word: number): number {
  return Math.imul(rotateLeft(accumulator + Math.imul(word, PRIME_2), 13), PRIME_1);
}

function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}
