/** Draws a distance field with the example shader that the manual gives to games. */
import fragmentSource from "../../../../examples/field.glsl";

const VERTEX_SOURCE = `#version 300 es
uniform vec4 rectangle; // left, top, width and height, as fractions of the viewport
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4((rectangle.xy + uv * rectangle.zw) * vec2(2, -2) + vec2(-1, 1), 0, 1);
}`;

export class FieldRenderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX_SOURCE],
      [gl.FRAGMENT_SHADER, fragmentSource],
    ] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    }
    gl.linkProgram(this.#program);
    gl.useProgram(this.#program);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  uploadField(image: TexImageSource, range: number): void {
    const gl = this.#gl;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.uniform1f(gl.getUniformLocation(this.#program, "range"), range);
  }

  drawField(rectangle: number[], color: number[]): void {
    const gl = this.#gl;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform4fv(gl.getUniformLocation(this.#program, "rectangle"), rectangle);
    gl.uniform4fv(gl.getUniformLocation(this.#program, "color"), color);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}
