/** `true` sets an attribute without a value. `false` and `undefined` leave it out. */
export type Attributes = Record<string, string | boolean | undefined>;
export type Child = Node | string | false | undefined;

/** String `children` become text nodes, so message content cannot inject markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}
