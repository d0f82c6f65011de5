export type { Laser } from "./laser.js";
export type { Renderer } from "./looks.js";
export type { ObjectOptions } from "./parts/part.js";
export { createPicker, Picker, type PickerOptions } from "./picker.js";
export type { Pick, Selection, SnapPoint, Subject } from "./results.js";
export type { Origin, PickEvent, PickerEvents } from "./source.js";
export { cameraOf, viewportOf } from "./view.js";
