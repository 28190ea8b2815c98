// The browser's storage, which a frame may be denied or which may be full. Memory then stands in for it.

function store(name) {
  const memory = new Map();
  return {
    get(key) {
      if (memory.has(key)) return memory.get(key);
      try {
        return JSON.parse(window[name].getItem(`lesbar:${key}`));
      } catch {
        return null;
      }
    },

    /** Null removes the value. Says whether the value will outlast the page. */
    set(key, value) {
      try {
        window[name].removeItem(`lesbar:${key}`);
        if (value !== null) window[name].setItem(`lesbar:${key}`, JSON.stringify(value));
        memory.delete(key);
        return true;
      } catch {
        memory.set(key, value);
        return false;
      }
    },

    keys(prefix) {
      const keys = [...memory.keys()];
      try {
        for (const key of Object.keys(window[name])) if (key.startsWith("lesbar:")) keys.push(key.slice(7));
      } catch {
        // Denied: memory holds all there is.
      }
      return keys.filter((key) => key.startsWith(prefix) && this.get(key) !== null);
    },
  };
}

export const browserStore = store("localStorage");
export const tabStore = store("sessionStorage");
