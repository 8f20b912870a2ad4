// Values that outlive a reload. A browser may forbid storage, and the page then does without.

function keeper(area) {
  return {
    get(name) {
      try {
        return JSON.parse(window[area].getItem(`shoutan-${name}`));
      } catch {
        return null;
      }
    },
    set(name, value) {
      try {
        window[area].setItem(`shoutan-${name}`, JSON.stringify(value));
      } catch {
        // Forbidden or full.
      }
    },
  };
}

export const forThisTab = keeper("sessionStorage");
export const forGood = keeper("localStorage");
