from django.urls import URLPattern, URLResolver, include, path

at_table: list[URLPattern | URLResolver] = [
    path("", include("sheets.screens.urls")),
    path("", include("sheets.characters.urls")),
    path("", include("sheets.rolling.urls")),
    path("", include("sheets.dice.urls")),
    path("", include("sheets.gear.urls")),
    path("", include("sheets.fields.urls")),
    path("", include("sheets.portraits.urls")),
    path("", include("sheets.levels.urls")),
    path("", include("sheets.growth.urls")),
    path("", include("sheets.party.tonight.urls")),
    path("", include("sheets.party.urls")),
    path("", include("sheets.clock.urls")),
    path("", include("sheets.training.urls")),
    path("", include("sheets.history.urls")),
    path("", include("sheets.history.records.urls")),
    path("", include("sheets.book.urls")),
    path("", include("sheets.discord.urls")),
    path("", include("sheets.log.urls")),
    path("", include("sheets.house_rules.urls")),
    path("", include("sheets.abilities.urls")),
    path("", include("sheets.campaigns.skill_list.urls")),
    path("", include("sheets.rulebook.urls")),
    path("", include("sheets.printing.urls")),
    path("", include("sheets.spreadsheets.urls")),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(at_table)),
    path("campaigns/", include("sheets.campaigns.urls")),
    path("campaigns/", include("sheets.files.urls")),
    path("campaigns/", include("sheets.demo.urls")),
    path("", include("sheets.files.backups.urls")),
    path("", include("sheets.tv.urls")),
    path("", include("sheets.api.urls")),
]
