// Keeps the evening's packed hands, and gives them back to a dashboard that has none.

const STORAGE_KEY = "koudi.evening";
const LONGEST_BREAK_MS = 12 * 60 * 60 * 1000;

export default function ({ data, setStateValue }) {
  try {
    if (data.kept === null) {
      const stored = JSON.parse(localStorage.getItem(STORAGE_KEY));
      if (data.empty && stored?.kept && Date.now() - stored.at < LONGEST_BREAK_MS) setStateValue("kept", stored.kept);
    } else if (data.kept !== window.koudiEvening) {
      // Only news is written, so that an idle tab never undoes another's hands.
      window.koudiEvening = data.kept;
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ kept: data.kept, at: Date.now() }));
    }
  } catch { /* storage is off; the score sheet then lasts as long as the page */ }
}
