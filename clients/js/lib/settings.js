/** Options or rules, as `setoption` takes them. @param {object} settings @returns {string[][]} */
export function namesAndValues(settings) {
  return Object.entries(settings).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
}
