// The page calls a curve by NIST's name where it has one. The library's messages use SEC 2's.

const nistNames = new Map();

export function learnCurveNames(curves) {
  for (const {name, aliases} of curves) {
    const nist = aliases.find(alias => /^[PKB]-\d+$/.test(alias));
    if (nist) nistNames.set(name, nist);
  }
}

/** A curve's name, or any text that holds some. */
export const inPageNames = text => text.replace(/\w+(-\w+)*/g, word => nistNames.get(word) ?? word);
