// The server's token, which lives as long as the tab and never enters an address.

const KEY = "reme.token";
let asking = null;

/** @returns {Record<string, string>} the header that carries the token, if there is one */
export function authorization() {
  const token = sessionStorage.getItem(KEY);
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** @returns {Promise<void>} settles once a token is entered; all who ask meanwhile share one dialog */
export function askForToken() {
  asking ??= new Promise((resolve) => {
    const dialog = document.querySelector("#token");
    const input = dialog.querySelector("input");
    dialog.querySelector(".problem").hidden = !sessionStorage.getItem(KEY);
    dialog.onclose = () => asking && !dialog.open && dialog.showModal();
    dialog.onsubmit = (event) => {
      event.preventDefault();
      sessionStorage.setItem(KEY, input.value.trim());
      input.value = "";
      asking = null;
      dialog.close();
      resolve();
    };
    dialog.showModal();
  });
  return asking;
}
