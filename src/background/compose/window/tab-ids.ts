export async function getComposeTabIds(): Promise<number[]> {
  const tabs = await messenger.tabs.query({ type: "messageCompose" });
  return tabs.map(({ id }) => id!);
}
