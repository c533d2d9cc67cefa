from django import forms

from campaign.forms import Form


class LinkForm(Form):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
