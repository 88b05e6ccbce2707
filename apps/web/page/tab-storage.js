// What the tab keeps over a reload: choices and timings, and never a key or a message. A browser may refuse
// the storage, and then nothing is kept.

export function keep(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
  }
}

export function kept(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}
