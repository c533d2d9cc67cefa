from django.dispatch import Signal

# Sent with `seats` when their devices are shut out, so that whatever those set up ends too.
shut_out = Signal()
