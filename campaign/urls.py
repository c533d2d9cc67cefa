from django.urls import include, path

from campaign.accounts.language import choose_language
from campaign.home import views as accounts
from campaign.seats import joining, redeeming
from campaign.seats import views as seats
from campaign.web.bundles import bundle
from campaign.web.health import health

table = [
    path("people/", seats.people, name="people"),
    path("people/checked/", seats.finish_checking, name="people-checked"),
    path("people/invitation/", seats.replace_invitation, name="replace-invitation"),
    path("people/<id:seat_id>/name/", seats.rename, name="rename-seat"),
    path("people/<id:seat_id>/owner/", seats.hand_on, name="hand-on"),
    path("people/<id:seat_id>/role/", seats.set_role, name="set-role"),
    path("people/<id:seat_id>/remove/", seats.remove, name="remove-seat"),
    path("people/<id:seat_id>/link/", seats.seat_link, name="seat-link"),
    path("knocks/<id:knock_id>/", seats.answer_knock, name="answer-knock"),
]

urlpatterns = [
    path("", accounts.home, name="home"),
    path("health/", health, name="health"),
    path("joined/<str:name>", bundle, name="bundle"),
    path("language/", choose_language, name="language"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/name/", accounts.rename, name="rename-account"),
    path("account/device/", accounts.second_device, name="second-device"),
    path("accounts/<id:account_id>/campaigns/", accounts.allow_campaigns, name="allow-campaigns"),
    path("deleted/<id:campaign_id>/", accounts.bring_back, name="bring-back-campaign"),
    path("open/", accounts.open_link, name="open-link"),
    path("link/<slug:code>/", redeeming.link, name="link"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("join/<slug:code>/again/", joining.come_back, name="come-back"),
    path("campaigns/<id:campaign_id>/", include(table)),
]
