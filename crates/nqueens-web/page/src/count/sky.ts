// A huge board on a canvas: from afar its queens are specks, and from near they stand on squares.

import { CROWN } from "../board/shapes";

const [NIGHT, DARK_SQUARE, QUEEN] = ["#171b2b", "#2a3150", [255, 214, 130]] as const;
/** Up to this many rows in view, squares and crowns are drawn. */
export const NEAR = 48;

export interface Window {
  top: number;
  left: number;
  side: number;
}

/** The square part of the board, of this side, that has a row's queen as near its middle as can be. */
export function windowOn(columns: Uint32Array, row: number, side: number): Window {
  const corner = (line: number): number => Math.max(0, Math.min(columns.length - side, line - Math.floor(side / 2)));
  return { top: corner(row), left: corner(columns[row] ?? 0), side };
}

/** Gives the number of queens in view. */
export function paint(canvas: HTMLCanvasElement, columns: Uint32Array, { top, left, side }: Window): number {
  const context = canvas.getContext("2d");
  const [pixels, scale] = [canvas.width, canvas.width / side];
  const density = new Uint32Array(pixels * pixels);
  let inView = 0;
  for (let down = 0; down < side; down++) {
    const across = (columns[top + down] ?? 0) - left;
    if (across < 0 || across >= side) continue;
    const pixel = Math.floor(down * scale) * pixels + Math.floor(across * scale);
    density[pixel] = (density[pixel] ?? 0) + 1;
    inView++;
  }
  if (!context) return inView;
  context.fillStyle = NIGHT;
  context.fillRect(0, 0, pixels, pixels);

  if (inView > 20_000) {
    const image = context.getImageData(0, 0, pixels, pixels);
    const brightest = Math.max(1, (2.2 * inView) / density.length);
    density.forEach((queens, pixel) => {
      const share = Math.min(1, queens / brightest);
      for (let color = 0; color < 3; color++) {
        const at = 4 * pixel + color;
        image.data[at] = (image.data[at] ?? 0) * (1 - share) + (QUEEN[color] ?? 0) * share;
      }
    });
    context.putImageData(image, 0, 0);
    return inView;
  }

  context.fillStyle = DARK_SQUARE;
  for (let square = 0; side <= NEAR && square < side * side; square++) {
    const [down, across] = [Math.floor(square / side), square % side];
    if ((columns.length - top - down + left + across) % 2 === 1)
      context.fillRect(across * scale, down * scale, scale, scale);
  }
  context.fillStyle = `rgb(${QUEEN.join()})`;
  const [crown, speck] = [new Path2D(CROWN), Math.max(scale, inView > 2000 ? 2 : 4)];
  for (let down = 0; down < side; down++) {
    const across = (columns[top + down] ?? 0) - left;
    if (across < 0 || across >= side) continue;
    if (side > NEAR) {
      context.fillRect(across * scale, down * scale, speck, speck);
    } else {
      context.setTransform(scale / 100, 0, 0, scale / 100, across * scale, down * scale);
      context.fill(crown);
      context.resetTransform();
    }
  }
  return inView;
}
