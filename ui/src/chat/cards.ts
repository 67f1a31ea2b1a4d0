import type { ComponentType } from "react";
import type { NodeId, TurnId } from "../api/generated";
import { ConceptsCard } from "../learner/ConceptsCard";
import { QuizCard } from "../learner/QuizCard";

interface CardProps {
  data: unknown;
  turn: TurnId;
  /** The chat that shows the card, which may be a branch of the one that made it. */
  chat: NodeId;
}

/** The component for each kind of card that a tool's result may carry. */
export const CARDS: Partial<Record<string, ComponentType<CardProps>>> = { quiz: QuizCard, concepts: ConceptsCard };
