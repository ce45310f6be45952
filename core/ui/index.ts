export { anchorDirection, isUiElement, layOutUi, type UiBox, type UiElement } from './layout';
export { textContent } from './text';
