/** Keeps Chromium from calling home. */
export const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];

export const launchOptions = ({ webmcp }) => ({
  executablePath: process.env.CHROMIUM,
  args: [...QUIET, ...(webmcp ? ["--enable-features=WebMCP"] : [])],
});
