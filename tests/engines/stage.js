// Runs in the browser. Each export draws a job, and gives a list of PNG data URLs.

export async function pixi({ width, height, grey, scales }) {
  const { Application, Container } = await import("pixi.js");
  const { addTitle } = await import("./recipe.js");
  const app = new Application();
  await app.init({
    width,
    height,
    background: grey * 0x010101,
    preference: "webgl",
    autoStart: false,
  });
  const title = await addTitle(app.stage.addChild(new Container()));
  return scales.map((scale) => {
    app.renderer.resize(width * scale, height * scale);
    title.parent.scale.set(scale);
    app.render();
    return app.canvas.toDataURL();
  });
}

export async function phaser({ width, height, grey }) {
  const { Game, WEBGL } = await import("phaser");
  const { Title } = await import("./recipe.js");
  const backgroundColor = grey * 0x010101;
  const audio = { noAudio: true };
  const game = new Game({ type: WEBGL, width, height, backgroundColor, audio, scene: Title });
  return new Promise((resolve) => {
    game.events.on("postrender", () => {
      if (game.scene.scenes[0]?.children.length) resolve([game.canvas.toDataURL()]);
    });
  });
}

// The camera shows one unit as `scale` pixels, with the origin at the top left corner.
export async function three({ width, height, grey, scales }) {
  const { OrthographicCamera, Scene, WebGLRenderer } = await import("three");
  const { addTitle } = await import("./recipe.js");
  const renderer = new WebGLRenderer();
  const scene = new Scene();
  renderer.setClearColor(grey * 0x010101);
  await addTitle(scene, renderer);
  return scales.map((scale) => {
    renderer.setSize(width * scale, height * scale);
    renderer.render(scene, new OrthographicCamera(0, width, 0, -height, -1, 1));
    return renderer.domElement.toDataURL();
  });
}

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec4 corner;
uniform vec2 viewport, offset;
out vec2 uv;
void main() {
  uv = corner.zw;
  gl_Position = vec4(((corner.xy + offset) / viewport * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}`;

function useShaders(gl, sources) {
  const program = gl.createProgram();
  [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((type, index) => {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, sources[index]);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  gl.useProgram(program);
  return program;
}

// Draws the triangles in `corners` (x, y, u, v) once for each set of uniforms in `layers`.
export async function shader({ width, height, grey, source, corners, layers }) {
  const page = Object.assign(new Image(), { src: "ui.png" });
  await page.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const gl = canvas.getContext("webgl2", { antialias: false });
  const program = useShaders(gl, [VERTEX_SHADER, source]);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, page);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(corners.flat()), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.clearColor(grey / 255, grey / 255, grey / 255, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  for (const layer of layers) {
    for (const [name, values] of Object.entries({ viewport: [width, height], ...layer }))
      gl[`uniform${values.length}fv`](gl.getUniformLocation(program, name), values);
    gl.drawArrays(gl.TRIANGLES, 0, corners.length);
  }
  return [canvas.toDataURL()];
}
