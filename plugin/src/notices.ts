/** A notification turns `[text](command:...)` into a link that runs it. Names and data stay text. */
export function literal(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** Labels turn `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}
