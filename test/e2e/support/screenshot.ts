/** Saves a screenshot of `window` if the environment variable SCREENSHOTS names a directory. */
export const saveScreenshot = (window, name) =>
  process.env.SCREENSHOTS && window.saveScreenshot(`${process.env.SCREENSHOTS}/${name}.png`);
