// A value kept on this phone. It is read afresh each time, since another tab may share it.
// Where the browser refuses storage, it lasts as long as the page.
export function kept(name, empty) {
  let inMemory;
  return {
    get() {
      try {
        return inMemory || JSON.parse(localStorage.getItem(name)) || empty;
      } catch {
        return empty;
      }
    },
    set(value) {
      try {
        if (Object.keys(value).length) localStorage.setItem(name, JSON.stringify(value));
        else localStorage.removeItem(name);
        inMemory = null;
      } catch {
        inMemory = value;
      }
    },
  };
}
