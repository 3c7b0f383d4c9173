// Writes the code that a pupil pastes into the chat. replay/formats/result_codes.py has its layout, and reads it.

const [ENDS_AN_ANSWER, GAVE_UP, NOT_TRIED] = [128, 254, 255];
const BASE_32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/**
 * @param {string} edition eight hexadecimal digits
 * @param {string} pupil
 * @param {(string[] | null)[]} given
 * @param {string[]} allCards
 */
export function resultCode(edition, pupil, given, allCards) {
  const name = new TextEncoder().encode(pupil);
  const answers = given.flatMap((cards) => {
    if (!cards?.length) return [cards ? GAVE_UP : NOT_TRIED];
    return cards.map((card, place) => allCards.indexOf(card) + (place === cards.length - 1 ? ENDS_AN_ANSWER : 0));
  });
  const body = [...fourBytes(Number.parseInt(edition, 16)), name.length, ...name, ...answers];
  return `KOUDI1-${base32([...body, ...fourBytes(crc32(body))])}`;
}

/** @param {number} number */
function fourBytes(number) {
  return [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);
}

/** @param {number[]} bytes */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** @param {number[]} bytes */
function base32(bytes) {
  const bits = bytes.map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const fives = bits.match(/.{1,5}/g) ?? [];
  return fives.map((five) => BASE_32[Number.parseInt(five.padEnd(5, "0"), 2)]).join("");
}
