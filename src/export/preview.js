// Draws text from an atlas's JSON and pages alone, as a game would. It needs WebGL, because a 2D
// canvas premultiplies, which destroys a distance field's colour channels.

const SPACES_PER_TAB = 8;
const LARGEST_CANVAS_SIDE = 8192;
const LAYER_NAMES = ["shadow", "outline", "fill"];
const PANGRAM = "The quick brown fox jumps over the lazy dog. AVATAR To 1,234";

const getLayerIndex = (image) => image.layer_index ?? image.layer;

const VERTEX_SHADER = `#version 300 es
uniform vec2 viewport;
uniform vec4 target, source;
out vec2 texel;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  texel = source.xy + corner * source.zw;
  gl_Position = vec4(((target.xy + corner * target.zw) / viewport * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}`;

// From the texel t to a premultiplied colour, for each kind of page.
const SHADING = {
  field: `vec4(clamp((median(t.rgb) - 0.5) * screenRange + 0.5, 0.0, 1.0))`,
  coverage: `t.rrrr`,
  linear: `vec4(t.rgb * pow(max(t.a, 1e-6), 1.0 - 1.0 / 2.2), t.a)`,
  color: `t`,
};

const fragmentShader = (shading) => `#version 300 es
precision highp float;
uniform sampler2D page;
uniform float screenRange;
uniform bool isColorBesideFields;
in vec2 texel;
out vec4 color;
float median(vec3 v) { return max(min(v.r, v.g), min(max(v.r, v.g), v.b)); }
void main() {
  vec4 t = texture(page, texel / vec2(textureSize(page, 0)));
  color = isColorBesideFields ? t : ${shading};
}`;

const byId = (id) => document.getElementById(id);
const atlas = JSON.parse(byId("atlas").textContent);
const isField = atlas.type !== "coverage";
const glyphs = new Map(atlas.glyphs.map((glyph) => [glyph.code_point, { ...glyph, images: [] }]));
const kerning = new Map(atlas.kerning.map((pair) => [`${pair.first} ${pair.second}`, pair.amount]));
for (const image of atlas.images)
  glyphs.get(atlas.glyphs[image.glyph].code_point).images.push(image);

const codeName = (code) => `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;

// Gives each image's place, in drawing order, and the code points that the atlas lacks.
function layOut(text) {
  const space = glyphs.get(32).advance - atlas.letter_spacing;
  const tab = Math.max(Math.round(SPACES_PER_TAB * space), 1);
  const lines = text.split("\n");
  const quads = [];
  const missing = new Set();
  let width = 0;
  lines.forEach((line, row) => {
    const y = row * atlas.line_height + atlas.baseline;
    let pen = 0;
    let previous;
    for (const character of line) {
      const code = character.codePointAt(0);
      pen += kerning.get(`${previous} ${code}`) ?? 0;
      previous = code;
      if (character === "\t") {
        pen = (Math.floor(pen / tab) + 1) * tab;
      } else if (!/[\p{Cc}\p{Default_Ignorable_Code_Point}]/u.test(character)) {
        if (!glyphs.has(code)) missing.add(code);
        const glyph = glyphs.get(code) ?? glyphs.get(0);
        const x = isField ? pen : Math.round(pen);
        for (const image of glyph?.images ?? [])
          quads.push({ image, x: x + image.left, y: y + image.top });
        pen += glyph?.advance ?? 0;
      }
    }
    width = Math.max(width, pen);
  });
  quads.sort((a, b) => getLayerIndex(a.image) - getLayerIndex(b.image));
  return { quads, missing, width, height: lines.length * atlas.line_height };
}

// The text's box, grown to hold all its images.
function boundsOf({ quads, width, height }) {
  const box = { left: 0, top: 0, right: Math.max(width, 1), bottom: height };
  for (const { image, x, y } of quads) {
    box.left = Math.min(box.left, Math.floor(x));
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x + image.width);
    box.bottom = Math.max(box.bottom, y + image.height);
  }
  return box;
}

function chooseShading() {
  if (isField) return SHADING.field;
  if (atlas.channels === "alpha") return SHADING.coverage;
  return atlas.alpha === "premultiplied-linear" ? SHADING.linear : SHADING.color;
}

function buildProgram(gl) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, fragmentShader(chooseShading())],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

function uploadPage(gl, picture) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, atlas.alpha === "straight");
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, isField ? gl.LINEAR : gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

// Returns a function that draws a layout at a zoom, or null without WebGL.
function makePainter(canvas, pictures) {
  const gl = canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true });
  if (!gl) return null;
  const program = buildProgram(gl);
  const uniform = (name) => gl.getUniformLocation(program, name);
  const [target, source] = [uniform("target"), uniform("source")];
  const isColorBesideFields = uniform("isColorBesideFields");
  const textures = pictures.map((picture) => uploadPage(gl, picture));
  gl.useProgram(program);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  return (layout, zoom) => {
    const box = boundsOf(layout);
    const scale = zoom * devicePixelRatio;
    canvas.width = Math.min(Math.ceil((box.right - box.left) * scale), LARGEST_CANVAS_SIDE);
    canvas.height = Math.min(Math.ceil((box.bottom - box.top) * scale), LARGEST_CANVAS_SIDE);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform2f(uniform("viewport"), canvas.width, canvas.height);
    gl.uniform1f(uniform("screenRange"), Math.max((atlas.range ?? 0) * scale, 1));
    for (const { image, x, y } of layout.quads) {
      const place = [x - box.left, y - box.top, image.width, image.height];
      gl.bindTexture(gl.TEXTURE_2D, textures[image.page]);
      gl.uniform1i(isColorBesideFields, isField && atlas.glyphs[image.glyph].is_color ? 1 : 0);
      gl.uniform4f(target, ...place.map((length) => length * scale));
      gl.uniform4f(source, image.x, image.y, image.width, image.height);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
  };
}

function addSvg(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function describeImage(image) {
  const { code_point: codePoint, advance } = atlas.glyphs[image.glyph];
  const icon = Object.keys(atlas.icons).find((name) => atlas.icons[name] === codePoint);
  const name = icon ?? (codePoint ? String.fromCodePoint(codePoint) : "missing glyph");
  const size = `${image.width} × ${image.height}`;
  const layer = LAYER_NAMES[image.layer];
  return `${name}  ${codeName(codePoint)}, ${layer}, ${size}, advance ${advance}`;
}

// One path holds all the boxes, because a CJK page has tens of thousands.
function showPage({ file, width, height }, index, picture) {
  const images = atlas.images.filter((image) => image.page === index);
  const figure = byId("pages").appendChild(document.createElement("figure"));
  const caption = figure.appendChild(document.createElement("figcaption"));
  const scroller = figure.appendChild(document.createElement("div"));
  const title = `${file}, ${width} × ${height}`;
  caption.textContent = title;
  scroller.className = "scroller";

  const svg = addSvg(scroller, "svg", { viewBox: `0 0 ${width} ${height}` });
  svg.style.width = `calc(${width}px * var(--zoom))`;
  addSvg(svg, "image", { href: picture.src, width, height });
  const boxes = images.map((box) => `M${box.x} ${box.y}h${box.width}v${box.height}H${box.x}z`);
  addSvg(svg, "path", { class: "boxes", d: boxes.join("") });
  svg.addEventListener("pointermove", (event) => {
    const point = new DOMPoint(event.clientX, event.clientY);
    const { x, y } = point.matrixTransform(svg.getScreenCTM().inverse());
    const image = images.find(
      (box) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height,
    );
    caption.textContent = image ? `${title}: ${describeImage(image)}` : title;
  });
}

function firstText() {
  if ([...PANGRAM].every((character) => glyphs.has(character.codePointAt(0)))) return PANGRAM;
  const codes = [...glyphs.keys()].filter((code) => code > 32);
  return String.fromCodePoint(...codes.slice(0, 40));
}

function refresh(paint) {
  const zoom = byId("zoom").valueAsNumber;
  const layout = layOut(byId("text").value);
  byId("factor").value = `${zoom}×`;
  document.body.style.setProperty("--zoom", zoom);
  document.body.style.setProperty("--backdrop", byId("backdrop").value);
  if (!paint) {
    byId("notice").textContent = "Drawing text needs a browser with WebGL 2.";
    return;
  }
  paint(layout, zoom);
  const missing = [...layout.missing].map(codeName).join(", ");
  byId("notice").textContent = missing && `Not in the atlas: ${missing}`;
}

async function start() {
  const pictures = [...document.images];
  if (document.readyState !== "complete")
    await new Promise((resolve) => addEventListener("load", resolve));
  document.title = byId("name").textContent = atlas.name;
  byId("summary").textContent = [
    `${atlas.size} px`,
    isField ? `${atlas.type}, range ${atlas.range}` : `${atlas.alpha} alpha`,
    `${atlas.glyphs.length} glyphs`,
    `${atlas.kerning.length} kerning pairs`,
  ].join(" · ");
  atlas.pages.forEach((page, index) => showPage(page, index, pictures[index]));
  const paint = makePainter(byId("sample"), pictures);
  byId("text").value = firstText();
  document.addEventListener("input", () => refresh(paint));
  refresh(paint);
}

start();
