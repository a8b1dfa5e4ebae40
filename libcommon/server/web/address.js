// Addresses, such as #/note?path=digest/wiki/staging.md. All that a view shows follows from its address.

/** @typedef {Record<string, string | number | null | undefined>} Params */

/**
 * @param {string} view
 * @param {Params} [params] empty ones are left out
 * @returns {string}
 */
export function address(view, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value));
  return `#/${view}${query.size ? "?" : ""}${query.toString().replaceAll("%2F", "/")}`;
}

/** @returns {{view: string, params: Record<string, string>}} */
export function currentAddress() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { view: view || "today", params: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * Records a change that the view has already made, without a step for the back button.
 * @param {Params} changes
 */
export function amendAddress(changes) {
  const { view, params } = currentAddress();
  history.replaceState(history.state, "", address(view, { ...params, ...changes }));
}
