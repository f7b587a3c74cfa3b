import type { Side, Variant } from "../connection/protocol";
import { lookOf, pointOf } from "./cells";

/** The shapes that every picture of a board refers to. A cell is one unit wide. */
export const Shapes = () => (
  <svg className="unseen" aria-hidden>
    <defs>
      <radialGradient id="slate" cx=".35" cy=".3" r=".7">
        <stop stopColor="#6a6a6e" />
        <stop offset=".45" stopColor="#252528" />
        <stop offset="1" stopColor="#0a0a0b" />
      </radialGradient>
      <radialGradient id="shell" cx=".35" cy=".3" r=".8">
        <stop offset=".3" stopColor="#fff" />
        <stop offset="1" stopColor="#cbc5b8" />
      </radialGradient>
      <radialGradient id="shade">
        <stop offset=".7" stopColor="#2a1500" stopOpacity=".55" />
        <stop offset="1" stopColor="#2a1500" stopOpacity="0" />
      </radialGradient>
      <circle id="shadow" cx=".035" cy=".06" r=".52" fill="url(#shade)" />
      <g id="stone-x">
        <use href="#shadow" />
        <circle r=".46" fill="url(#slate)" />
      </g>
      <g id="stone-o">
        <use href="#shadow" />
        <circle r=".46" fill="url(#shell)" />
      </g>
      <path id="mark-x" className="cross" d="M-.24-.24l.48.48m0-.48l-.48.48" />
      <circle id="mark-o" className="nought" r=".27" />
      <circle id="last-stone" r=".13" fill="#f0522f" />
      <rect id="last-mark" x="-.43" y="-.43" width=".86" height=".86" rx=".12" />
      <circle id="candidate" r=".33" fill="#151517" fillOpacity=".62" stroke="#fff" strokeWidth=".07" />
      <circle id="star" r=".09" fill="#4d3210" />
      <circle id="ring" className="sights" r=".56" />
      <path id="foul" d="M-.2-.2l.4.4m0-.4l-.4.4" />
    </defs>
  </svg>
);

export const Shape = ({ name, at, className }: { name: string; at: string; className?: string }) => (
  <use href={`#${name}`} className={className} {...pointOf(at)} />
);

export const pieceOf = (variant: Variant, side: Side) => `${lookOf(variant)}-${side}`;

export const PieceIcon = ({ variant, side }: { variant: Variant; side: Side }) => (
  <svg viewBox="-.5 -.5 1 1" className={`piece ${lookOf(variant)}`} aria-hidden>
    <Shape name={pieceOf(variant, side)} at="a1" />
  </svg>
);
