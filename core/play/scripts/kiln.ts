// What a gameplay script gets from `import … from "kiln"`. `npm run api` turns this, and every type that it leads to,
// into the typings that the code pane shows. Of a class, scripts see the public members that are not marked internal.
export { defineScript } from './script';
