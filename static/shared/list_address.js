// The list of games as this tab last showed it, with its filter and page.

export function rememberListAddress() {
  try {
    sessionStorage.setItem("listAddress", location.pathname + location.search);
  } catch {
    // Storage is forbidden, so links lead to the whole list.
  }
}

/**
 * Adds the filter to the list's address. Any other address, also that of another group's list, stays as it is.
 * @param {string} path
 */
export function withListFilter(path) {
  try {
    const address = sessionStorage.getItem("listAddress");
    return address?.split("?")[0] === path ? address : path;
  } catch {
    return path;
  }
}
