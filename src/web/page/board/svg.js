// Makes the elements of the picture.

/**
 * Each class is also a part, so that a page can reach it with `::part()`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  if (attributes.class) element.setAttribute("part", String(attributes.class));
  element.append(...children);
  return element;
}
