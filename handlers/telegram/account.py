"""What the bot tells Telegram about itself."""

from handlers.chat.commands import menu
from handlers.telegram.api import Api
from handlers.telegram.incoming import ALLOWED_UPDATES

# A new AWS account may run only ten Lambdas at once. Telegram's default is forty.
_MAX_CONNECTIONS = 10


def publish_menu(api: Api) -> None:
    api.call(lambda bot: bot.set_my_commands(menu()))


def webhook_url(api: Api) -> str:
    """Empty if there is no webhook."""
    return str(api.json("getWebhookInfo").get("url", ""))


def set_webhook(api: Api, url: str, secret: str) -> None:
    api.call(
        lambda bot: bot.set_webhook(
            url, secret_token=secret, allowed_updates=ALLOWED_UPDATES, max_connections=_MAX_CONNECTIONS
        )
    )


def delete_webhook(api: Api) -> None:
    api.call(lambda bot: bot.delete_webhook())
