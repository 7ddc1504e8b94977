"""The desktop's clipboard."""

import pygame

from arcade.errors import ArcadeError


def copy(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        raise ArcadeError(f"The clipboard refused it ({error}). Try again.") from error
