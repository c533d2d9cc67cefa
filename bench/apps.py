from django.apps import AppConfig


class BenchConfig(AppConfig):
    name = "bench"

    def ready(self) -> None:
        """No campaign files: their audit would refuse sheets that are set here with no entry."""
        from campaign.features import installed

        installed[:] = [feature for feature in installed if not feature.with_backup]
