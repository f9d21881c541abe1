/**
 * PixiJS's side of the browser benchmark. It runs in the page, and makes `runFrame` move every sprite and draw.
 * @param {{name: string, filter?: object, perSprite?: boolean}} job
 */
export async function startPixi({ name, filter, perSprite }) {
  const { PIXI } = /** @type {any} */ (window);
  /** @type {{size: number[], background: string, width: number, smooth: boolean, workload: string, sprites: {image: string, x: number, y: number, rotation: number, scale: number, outline?: string}[]}} */
  const scene = await (await fetch(`${name}.json`)).json();
  const [width, height] = scene.size;
  PIXI.TextureStyle.defaultOptions.scaleMode = scene.smooth ? "linear" : "nearest";
  const renderer = new PIXI.WebGLRenderer();
  await renderer.init({ width, height, background: scene.background, antialias: false });
  document.body.append(renderer.canvas);
  const textures = await PIXI.Assets.load([...new Set(scene.sprites.map(({ image }) => image))]);
  // The batch shader branches over every texture slot, which is very slow on llvmpipe.
  renderer.limits.maxBatchableTextures = Object.keys(textures).length;

  const stage = new PIXI.Container();
  /** @param {string | undefined} color */
  const outline = (color) => new PIXI.filters.OutlineFilter({ thickness: scene.width, color, ...filter });
  /** @type {{x: number}[]} */
  let items;
  if (scene.workload === "sprites") {
    const texture = textures[scene.sprites[0].image];
    items = scene.sprites.map(({ x, y, rotation, scale }) => {
      const pose = { x, y, rotation: (rotation * Math.PI) / 180, scaleX: scale, scaleY: scale };
      return new PIXI.Particle({ texture, ...pose, anchorX: 0.5, anchorY: 0.5 });
    });
    stage.addChild(new PIXI.ParticleContainer({ texture, particles: items })).update();
  } else {
    const groups = new Map().set(undefined, stage.addChild(new PIXI.Container()));
    items = scene.sprites.map(({ image, x, y, rotation, scale, outline: color }) => {
      const sprite = new PIXI.Sprite({ texture: textures[image], x, y, angle: rotation, scale, anchor: 0.5 });
      if (perSprite) {
        if (color) sprite.filters = [outline(color)];
        return stage.addChild(sprite);
      }
      if (!groups.has(color)) groups.set(color, stage.addChild(new PIXI.Container({ filters: [outline(color)] })));
      return groups.get(color).addChild(sprite);
    });
  }

  let step = 1;
  window.runFrame = () => {
    for (const item of items) item.x += step;
    step = -step;
    renderer.render(stage);
  };
}
